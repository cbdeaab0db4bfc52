locals {
  names = ["beta", "alpha"]
}

resource "terraform_data" "old" {
  count            = length(local.names)
  triggers_replace = local.names[count.index]
}
