locals {
  names = ["beta", "alpha"]
}

resource "terraform_data" "new" {
  count            = length(local.names)
  triggers_replace = local.names[count.index]
}

resource "terraform_data" "new_record" {
  count            = 2
  triggers_replace = terraform_data.new[count.index].id
}
