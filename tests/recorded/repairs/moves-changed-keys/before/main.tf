module "disk" {
  source   = "./disk"
  for_each = { a = 10, b = 11 }

  name = "disk-${each.value}"
  size = 64
  lun  = each.value
}
