resource "terraform_data" "shown" {
  triggers_replace = { a = null, id = 1, tags = { a = 1, b = 2 }, z = 1 }
}

resource "terraform_data" "aligned" {
  triggers_replace = { a = 1 }
}
