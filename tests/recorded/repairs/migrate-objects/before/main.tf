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
  count = var.enabled ? length(var.users) : 0

  triggers_replace = var.users[count.index].name
  input            = "${var.users[count.index]["team"]}/${count.index}"
}

output "teams" {
  value = terraform_data.user[*].output
}
