variable "login" {
  type      = object({ user = string, token = string })
  ephemeral = true
}

output "name" {
  value = "plain"
}

output "token" {
  value     = var.login.token
  ephemeral = true
}
