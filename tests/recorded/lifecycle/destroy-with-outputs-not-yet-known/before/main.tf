resource "terraform_data" "web" {}

output "whole" {
  value = "old"
}

output "part" {
  value = ["old"]
}
