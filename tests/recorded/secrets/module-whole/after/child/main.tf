output "token" {
  value     = "a"
  ephemeral = true
}
