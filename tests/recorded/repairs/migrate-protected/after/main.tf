locals {
  names = ["gamma", "beta", "alpha"]
}

resource "terraform_data" "old" {
  for_each         = toset(local.names)
  triggers_replace = each.key

  lifecycle {
    prevent_destroy = true
  }
}

moved {
  from = terraform_data.old[0]
  to   = terraform_data.old["beta"]
}

moved {
  from = terraform_data.old[1]
  to   = terraform_data.old["alpha"]
}
