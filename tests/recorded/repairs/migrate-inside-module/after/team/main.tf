variable "members" {
  type = list(string)
}

resource "terraform_data" "member" {
  for_each         = toset(var.members)
  triggers_replace = each.key
}

output "lead" {
  value = terraform_data.member[var.members[0]].id
}
