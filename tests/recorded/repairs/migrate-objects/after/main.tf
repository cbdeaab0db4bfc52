variable "enabled" {
  default = true
}

variable "users" {
  type = list(object({ name = string, team = string }))
  default = [
    { name = "zoe", team = "ops" },
    { name = "al \"ace\"", team = "ops" },
  ]
}

resource "terraform_data" "user" {
  for_each = { for user in var.users : user.name => user if var.enabled }

  triggers_replace = each.value.name
  input            = "${each.value["team"]}/${local.user_index[each.key]}"
}

locals {
  # The index that each entry had under count. Give a new entry an unused one.
  user_index = {
    "zoe"        = 0
    "al \"ace\"" = 1
  }
}

output "teams" {
  value = [for user in var.users : terraform_data.user[user.name].output if var.enabled]
}

moved {
  from = terraform_data.user[0]
  to   = terraform_data.user["zoe"]
}

moved {
  from = terraform_data.user[1]
  to   = terraform_data.user["al \"ace\""]
}
