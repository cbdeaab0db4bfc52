variable "zones" {
  default = ["west", "north", "south"]
}

resource "terraform_data" "subnet" {
  for_each = toset(var.zones)

  triggers_replace = {
    zone = each.key
    cidr = cidrsubnet("10.0.0.0/16", 8, local.subnet_index[each.key] + 10)
  }
}

locals {
  # The index that each entry had under count. Give a new entry an unused one.
  subnet_index = {
    west  = 0
    north = 2
    south = 3
    east  = 1
  }
}

resource "terraform_data" "gateway" {
  for_each = toset(var.zones)

  triggers_replace = terraform_data.subnet[each.key].id
}

resource "terraform_data" "route" {
  for_each = toset(var.zones)

  triggers_replace = [terraform_data.subnet[each.key].id, terraform_data.gateway[each.key].id]

  lifecycle {
    replace_triggered_by = [terraform_data.gateway[each.key]]
  }
}

moved {
  from = terraform_data.subnet[0]
  to   = terraform_data.subnet["west"]
}

moved {
  from = terraform_data.subnet[2]
  to   = terraform_data.subnet["north"]
}

moved {
  from = terraform_data.subnet[3]
  to   = terraform_data.subnet["south"]
}

# This entry seems to be removed. If an input still has it where Terraform runs, this keeps its object.
moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["east"]
}

moved {
  from = terraform_data.gateway[0]
  to   = terraform_data.gateway["west"]
}

moved {
  from = terraform_data.gateway[2]
  to   = terraform_data.gateway["north"]
}

moved {
  from = terraform_data.gateway[3]
  to   = terraform_data.gateway["south"]
}

# This entry seems to be removed. If an input still has it where Terraform runs, this keeps its object.
moved {
  from = terraform_data.gateway[1]
  to   = terraform_data.gateway["east"]
}

moved {
  from = terraform_data.route[0]
  to   = terraform_data.route["west"]
}

moved {
  from = terraform_data.route[2]
  to   = terraform_data.route["north"]
}

moved {
  from = terraform_data.route[3]
  to   = terraform_data.route["south"]
}

# This entry seems to be removed. If an input still has it where Terraform runs, this keeps its object.
moved {
  from = terraform_data.route[1]
  to   = terraform_data.route["east"]
}
