variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

resource "terraform_data" "node" {
  for_each = toset(["not-a-real-secret"])
}

import {
  to = terraform_data.node[var.token]
  id = "a"
}
