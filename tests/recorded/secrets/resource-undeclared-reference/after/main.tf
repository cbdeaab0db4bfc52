ephemeral "random_password" "db" {
  length = var.length
}
