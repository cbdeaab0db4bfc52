variable "token" {
  ephemeral = true
  default   = null
}

resource "terraform_data" "node" {
  input = var.token
}
