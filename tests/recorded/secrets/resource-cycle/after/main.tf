ephemeral "random_password" "db" {
  length = local.length
}

locals {
  length = length(ephemeral.random_password.db.result)
}
