variable "databases" {
  default = [
    "orders",
    "sessions",
    "reports",
  ]
}

resource "terraform_data" "database" {
  count = length(var.databases)

  # A change to triggers_replace replaces the object; one to input does not.
  triggers_replace = var.databases[count.index]
  input            = { name = var.databases[count.index], size_gb = 20 }
}

resource "terraform_data" "backup" {
  count = length(var.databases)

  triggers_replace = terraform_data.database[count.index].id
  input            = "${var.databases[count.index]}-nightly"
}
