moved {
  from = terraform_data.old
  to   = terraform_data.new
}

moved {
  from = terraform_data.new[0]
  to   = terraform_data.new["beta"]
}

moved {
  from = terraform_data.new[1]
  to   = terraform_data.new["alpha"]
}
