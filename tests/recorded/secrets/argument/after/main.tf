variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

resource "terraform_data" "node" {
  triggers_replace = 1
  input            = var.token
}
