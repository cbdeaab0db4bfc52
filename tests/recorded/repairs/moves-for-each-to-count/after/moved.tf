moved {
  from = terraform_data.old["alpha"]
  to   = terraform_data.old[1]
}

moved {
  from = terraform_data.old["beta"]
  to   = terraform_data.old[0]
}
