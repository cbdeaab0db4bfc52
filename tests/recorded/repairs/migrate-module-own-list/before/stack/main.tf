locals {
  queues = toset(["orders", "mail"])
}

resource "terraform_data" "queue" {
  count            = length(local.queues)
  triggers_replace = tolist(local.queues)[count.index]
}
