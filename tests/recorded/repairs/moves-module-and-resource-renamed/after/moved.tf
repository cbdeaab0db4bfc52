moved {
  from = module.storage
  to   = module.volume
}

moved {
  from = module.volume.terraform_data.backup
  to   = module.volume.terraform_data.snapshot
}
