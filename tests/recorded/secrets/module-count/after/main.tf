variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

module "child" {
  source = "./child"
  count  = var.token == "" ? 0 : 1
}
