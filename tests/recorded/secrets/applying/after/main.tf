resource "terraform_data" "node" {
  input = terraform.applying
}
