resource "terraform_data" "shown" {
  triggers_replace = { id = 1, tags = { a = 1, b = 3 }, z = 1 }
}

resource "terraform_data" "aligned" {
  triggers_replace = { a = 2, "日本" = 4 }
}
