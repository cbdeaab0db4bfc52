variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

locals {
  header = "Bearer ${upper(var.token)}"
}

resource "terraform_data" "node" {
  input = {
    name    = "a"
    headers = [local.header]
  }
}
