moved {
  from = module.storage.terraform_data.attachment
  to   = terraform_data.attachment
}

moved {
  from = module.storage.terraform_data.disk
  to   = terraform_data.disk
}
