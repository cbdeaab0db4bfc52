variable "members" {
  type = list(string)
}

resource "terraform_data" "member" {
  count            = length(var.members)
  triggers_replace = var.members[count.index]
}

output "lead" {
  value = terraform_data.member[0].id
}
