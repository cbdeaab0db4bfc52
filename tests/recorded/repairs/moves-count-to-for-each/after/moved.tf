moved {
  from = terraform_data.old[0]
  to   = terraform_data.old["beta"]
}

moved {
  from = terraform_data.old[1]
  to   = terraform_data.old["alpha"]
}
