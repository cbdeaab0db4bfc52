ephemeral "random_password" "db" {
  length = 16

  lifecycle {
    prevent_destroy = true
  }
}
