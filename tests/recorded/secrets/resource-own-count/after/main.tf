variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

ephemeral "random_password" "db" {
  count  = var.token == "" ? 0 : 1
  length = 16
}
