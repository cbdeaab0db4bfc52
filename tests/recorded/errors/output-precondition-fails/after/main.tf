variable "x" { default = 1 }
output "o" {
  value = 1
  precondition {
    condition     = var.x == 2
    error_message = "No."
  }
}
