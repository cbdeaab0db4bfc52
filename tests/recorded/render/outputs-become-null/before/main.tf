output "a" { value = 1 }
output "b" { value = 1 }
output "c" { value = tolist(["a"]) }
output "d" { value = null }
