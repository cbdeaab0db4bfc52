locals {
  queues = toset(["orders", "mail"])
}

resource "terraform_data" "queue" {
  for_each         = local.queues
  triggers_replace = each.key
}

moved {
  from = terraform_data.queue[0]
  to   = terraform_data.queue["mail"]
}

moved {
  from = terraform_data.queue[1]
  to   = terraform_data.queue["orders"]
}
