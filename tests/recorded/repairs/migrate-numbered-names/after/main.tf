variable "nodes" {
  default = 3
}

resource "terraform_data" "node" {
  for_each = { for index in range(var.nodes) : "node-${index + 1}" => index }

  triggers_replace = {
    address = "10.0.0.${each.value + 10}"
    name    = each.key
  }
}

output "nodes" {
  value = [for index in range(var.nodes) : terraform_data.node["node-${index + 1}"].id]
}

moved {
  from = terraform_data.node[0]
  to   = terraform_data.node["node-1"]
}

moved {
  from = terraform_data.node[1]
  to   = terraform_data.node["node-2"]
}

moved {
  from = terraform_data.node[2]
  to   = terraform_data.node["node-3"]
}
