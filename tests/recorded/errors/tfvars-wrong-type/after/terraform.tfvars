# c
x = "a"
