locals {
  sizes = { data = 128, temp = 32 }
}

module "disk" {
  source   = "./disk"
  for_each = local.sizes

  name = format("DSK-%02d", local.disk_index[each.key] + 1)
  size = each.value
  lun  = local.disk_index[each.key] + 10
}

locals {
  # The index that each entry had under count. Give a new entry an unused one.
  disk_index = {
    data = 0
    temp = 2
  }
}

output "disks" {
  value = values(module.disk)[*].id
}

moved {
  from = module.disk[0]
  to   = module.disk["data"]
}

moved {
  from = module.disk[2]
  to   = module.disk["temp"]
}
