module "volume" {
  source = "./disk"

  name = "data"
  size = 64
  lun  = 10
}
