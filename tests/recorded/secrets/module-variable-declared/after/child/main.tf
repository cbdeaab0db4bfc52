variable "token" {
  ephemeral = true
}

resource "terraform_data" "node" {
  input = var.token
}
