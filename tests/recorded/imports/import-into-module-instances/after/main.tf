module "m" {
  source   = "./m"
  for_each = toset(["x", "y"])
}
import {
  for_each = { x = "1" }
  to       = module.m[each.key].terraform_data.a
  id       = each.value
}
