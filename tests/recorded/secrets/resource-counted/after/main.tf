ephemeral "random_password" "db" {
  count  = 2
  length = 16
}

resource "terraform_data" "node" {
  input = length(ephemeral.random_password.db)
}
