resource "terraform_data" "web" {}

resource "terraform_data" "new" {}

output "whole" {
  value = terraform_data.new.id
}

output "part" {
  value = ["new", terraform_data.new.id]
}
