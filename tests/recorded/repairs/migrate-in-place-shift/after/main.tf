locals {
  roles = ["cache", "queue"]
}

resource "terraform_data" "host" {
  for_each = toset(local.roles)
  input    = format("%s-%02d", upper(each.key), local.host_index[each.key] + 1)
}

locals {
  # The index that each entry had under count. Give a new entry an unused one.
  host_index = {
    cache = 1
    queue = 2
  }
}

moved {
  from = terraform_data.host[1]
  to   = terraform_data.host["cache"]
}

moved {
  from = terraform_data.host[2]
  to   = terraform_data.host["queue"]
}
