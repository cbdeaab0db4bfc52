resource "terraform_data" "web" {
  count = 1
}

output "edited" {
  value = "new"
}

output "added" {
  value = terraform_data.web[0].id
}
