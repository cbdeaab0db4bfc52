locals {
  grants = [
    { user = "ann", role = "read" },
    { user = "ann", role = "write" },
    { user = "bob", role = "read" },
    { user = "bob", role = "write" },
  ]
  total = length(local.grants)
}

resource "terraform_data" "grant" {
  count            = local.total
  triggers_replace = local.grants[count.index]
}
