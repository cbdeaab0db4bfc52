locals {
  names = ["private", "data"]
  cidrs = ["10.0.2.0/24", "10.0.3.0/24"]
  zones = ["a", "b"]
}

resource "terraform_data" "subnet" {
  for_each = toset(local.names)

  triggers_replace = {
    name = each.key
    cidr = zipmap(local.names, local.cidrs)[each.key]
    zone = element(local.zones, local.subnet_index[each.key])
  }
}

locals {
  # The index that each entry had under count. Give a new entry an unused one.
  subnet_index = {
    private = 1
    data    = 2
  }
}

moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["private"]
}

moved {
  from = terraform_data.subnet[2]
  to   = terraform_data.subnet["data"]
}
