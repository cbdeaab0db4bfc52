resource "terraform_data" "web" {}

output "id" {
  value = terraform_data.web.id
}
