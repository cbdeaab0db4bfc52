variable "x" { default = 2 }
locals { l = "b" }
resource "terraform_data" "a" { input = "new" }
