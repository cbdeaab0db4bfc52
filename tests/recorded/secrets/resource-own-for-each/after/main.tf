variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

ephemeral "random_password" "db" {
  for_each = toset([var.token])
  length   = 16
}
