locals {
  names = ["beta", "alpha"]
}

resource "terraform_data" "old" {
  for_each         = toset(local.names)
  triggers_replace = each.key
}

moved {
  from = terraform_data.old
  to   = terraform_data.old["beta"]
}
