locals {
  sizes = { data = 128, temp = 32 }
}

module "disk" {
  source = "./disk"
  count  = length(local.sizes)

  name = format("DSK-%02d", count.index + 1)
  size = values(local.sizes)[count.index]
  lun  = count.index + 10
}

output "disks" {
  value = module.disk[*].id
}
