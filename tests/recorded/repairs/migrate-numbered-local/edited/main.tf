locals {
  disks = ["logs", "temp"]
  luns  = [for position, disk in local.disks : position + 10]
}

module "disk" {
  source = "./disk"
  count  = length(local.disks)

  name = local.disks[count.index]
  size = 64
  lun  = local.luns[count.index]
}
