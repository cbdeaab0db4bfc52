locals {
  names = ["a", "b", "c", "d"]
}

resource "terraform_data" "web" {
  count            = length(local.names)
  triggers_replace = local.names[count.index]
}
