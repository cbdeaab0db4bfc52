variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

resource "terraform_data" "node" {
  for_each = toset([var.token])
}
