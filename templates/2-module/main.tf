provider "aws" {
  region = "us-east-1"
}

variable "queues" {
  type = map(object({ attempts = number }))
}

module "queue" {
  source   = "./modules/queue"
  for_each = var.queues

  name     = each.key
  attempts = each.value.attempts
}
