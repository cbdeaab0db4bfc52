data "terraform_remote_state" "s" {
  backend = "local"
  config  = { path = terraform_data.a.id }
}
resource "terraform_data" "a" {}
output "o" { value = data.terraform_remote_state.s.outputs.x }
