ephemeral "random_password" "db" {
  length = 16
}

resource "terraform_data" "node" {
  input = ephemeral.random_password.db.result
}
