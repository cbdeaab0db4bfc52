moved {
  from = terraform_data.old
  to   = terraform_data.new
}

moved {
  from = terraform_data.old_record
  to   = terraform_data.new_record
}
