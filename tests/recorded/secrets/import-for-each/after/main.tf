variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

resource "terraform_data" "node" {
  for_each = toset(["not-a-real-secret"])
}

import {
  for_each = toset([var.token])
  to       = terraform_data.node[each.key]
  id       = each.key
}
