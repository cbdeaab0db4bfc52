locals {
  names = ["beta", "alpha"]
}

resource "terraform_data" "new" {
  for_each         = toset(local.names)
  triggers_replace = each.key
}
