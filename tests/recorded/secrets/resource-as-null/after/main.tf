ephemeral "random_password" "db" {
  length = 16
}

resource "terraform_data" "node" {
  input = ephemeralasnull({ a = 1, b = ephemeral.random_password.db.result })
}
