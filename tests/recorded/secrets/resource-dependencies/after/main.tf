resource "terraform_data" "length" {
  input = 16
}

ephemeral "random_password" "db" {
  length = terraform_data.length.input
}

resource "terraform_data" "node" {
  depends_on = [ephemeral.random_password.db]
}

resource "terraform_data" "other" {}
