variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

resource "terraform_data" "node" {
  input = true ? "a" : var.token
}
