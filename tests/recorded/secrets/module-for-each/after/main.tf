variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

module "child" {
  source   = "./child"
  for_each = toset([var.token])
}
