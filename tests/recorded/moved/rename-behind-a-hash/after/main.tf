resource "terraform_data" "main" {
  input = "orders"
}

resource "terraform_data" "cache" {
  triggers_replace = md5(terraform_data.main.id)
}
