variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

output "token" {
  description = "a"
  value       = var.token
}
