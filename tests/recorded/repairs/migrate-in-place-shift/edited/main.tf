locals {
  roles = ["cache", "queue"]
}

resource "terraform_data" "host" {
  count = length(local.roles)
  input = format("%s-%02d", upper(local.roles[count.index]), count.index + 1)
}
