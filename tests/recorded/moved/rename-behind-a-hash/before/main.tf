resource "terraform_data" "db" {
  input = "orders"
}

resource "terraform_data" "cache" {
  triggers_replace = md5(terraform_data.db.id)
}
