resource "terraform_data" "web" {}

output "edited" {
  value = "old"
}
