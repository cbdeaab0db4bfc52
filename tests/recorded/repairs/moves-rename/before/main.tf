locals {
  names = ["beta", "alpha"]
}

resource "terraform_data" "old" {
  count            = length(local.names)
  triggers_replace = local.names[count.index]
}

resource "terraform_data" "old_record" {
  count            = 2
  triggers_replace = terraform_data.old[count.index].id
}
