ephemeral "random_password" "db" {
  for_each = toset(["a", "b"])
  length   = 16
}

resource "terraform_data" "node" {
  for_each = ephemeral.random_password.db
}
