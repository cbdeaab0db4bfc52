variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

resource "terraform_data" "node" {
  for_each = { a = var.token }
  input    = each.key
}
