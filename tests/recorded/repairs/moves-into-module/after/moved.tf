moved {
  from = terraform_data.attachment
  to   = module.storage.terraform_data.attachment
}

moved {
  from = terraform_data.disk
  to   = module.storage.terraform_data.disk
}
