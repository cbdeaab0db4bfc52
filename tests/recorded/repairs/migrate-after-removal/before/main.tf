variable "zones" {
  default = ["west", "east", "north", "south"]
}

resource "terraform_data" "subnet" {
  count = length(var.zones)

  triggers_replace = {
    zone = var.zones[count.index]
    cidr = cidrsubnet("10.0.0.0/16", 8, count.index + 10)
  }
}

resource "terraform_data" "gateway" {
  count = length(terraform_data.subnet)

  triggers_replace = element(terraform_data.subnet[*].id, count.index)
}

resource "terraform_data" "route" {
  count = length(var.zones)

  triggers_replace = [terraform_data.subnet[count.index].id, terraform_data.gateway.*.id[count.index]]

  lifecycle {
    replace_triggered_by = [terraform_data.gateway[count.index]]
  }
}
