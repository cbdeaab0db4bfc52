variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

module "child" {
  source = "./child"
  token  = { a = var.token }
}
