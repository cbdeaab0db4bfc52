variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

output "token" {
  sensitive = true
  value     = { a = var.token }
}
