locals {
  grants = [
    { user = "ann", role = "read" },
    { user = "bob", role = "read" },
    { user = "bob", role = "write" },
  ]
  total = length(local.grants)
}

resource "terraform_data" "grant" {
  for_each         = { for grant in local.grants : "${grant.role}-${grant.user}" => grant }
  triggers_replace = each.value
}

moved {
  from = terraform_data.grant[0]
  to   = terraform_data.grant["read-ann"]
}

moved {
  from = terraform_data.grant[2]
  to   = terraform_data.grant["read-bob"]
}

moved {
  from = terraform_data.grant[3]
  to   = terraform_data.grant["write-bob"]
}
