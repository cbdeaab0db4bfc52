locals {
  names = ["beta", "alpha"]
}

resource "terraform_data" "new" {
  count            = length(local.names)
  triggers_replace = local.names[count.index]
}
