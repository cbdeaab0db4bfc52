locals {
  luns = [10, 11, 12]
}

module "disk" {
  source = "./disk"
  count  = length(local.luns)

  name = "disk-${local.luns[count.index]}"
  size = 64
  lun  = local.luns[count.index]
}
