variable "x" { default = 1 }
locals { l = "a" }
resource "terraform_data" "a" {
  input            = "old"
  triggers_replace = [var.x, local.l]
}
output "o" { value = 1 }
