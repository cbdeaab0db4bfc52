terraform {
  required_providers {
    terraform = { source = "terraform.io/builtin/terraform" }
  }
}

# Nothing here is applied, so everything that comes from this resource is unknown.
resource "terraform_data" "later" {}

locals {
  any     = try(terraform_data.later.output)
  string  = tostring(local.any)
  number  = tonumber(local.any)
  bool    = tobool(local.any)
  list    = convert(local.any, list(string))
  set     = convert(local.any, set(string))
  map     = convert(local.any, map(string))
  tuple   = convert(local.any, tuple([string, number]))
  object  = convert(local.any, object({ a = string, b = number }))
  objects = convert(local.any, list(object({ a = string })))
  name    = "web-${local.string}"
}
