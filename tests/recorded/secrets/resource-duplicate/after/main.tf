ephemeral "random_password" "db" {
  length = 16
}

ephemeral "random_password" "db" {
  length = 16
}
