locals {
  names = ["public", "private", "data"]
  cidrs = ["10.0.1.0/24", "10.0.2.0/24", "10.0.3.0/24"]
  zones = ["a", "b"]
}

resource "terraform_data" "subnet" {
  count = length(local.names)

  triggers_replace = {
    name = local.names[count.index]
    cidr = local.cidrs[count.index]
    zone = element(local.zones, count.index)
  }
}
