variable "nodes" {
  default = 3
}

resource "terraform_data" "node" {
  count = var.nodes

  triggers_replace = {
    address = "10.0.0.${count.index + 10}"
    name    = "node-${count.index + 1}"
  }
}

output "nodes" {
  value = terraform_data.node[*].id
}
