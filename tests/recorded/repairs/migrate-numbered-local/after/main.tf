locals {
  disks = ["logs", "temp"]
  luns  = [for position, disk in local.disks : position + 10]
}

module "disk" {
  source   = "./disk"
  for_each = toset(local.disks)

  name = each.key
  size = 64
  lun  = local.disk_lun[each.key]
}

locals {
  # What each entry's position gave it under count. A new entry needs its own.
  disk_lun = {
    logs = 11
    temp = 12
  }
}

moved {
  from = module.disk[1]
  to   = module.disk["logs"]
}

moved {
  from = module.disk[2]
  to   = module.disk["temp"]
}
