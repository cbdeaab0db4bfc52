resource "terraform_data" "web" {}

output "first" {
  value = try(terraform_data.web.id[0], "none")
}
