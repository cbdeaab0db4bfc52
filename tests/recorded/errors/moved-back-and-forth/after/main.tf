resource "terraform_data" "blue" {}

moved {
  from = terraform_data.blue
  to   = terraform_data.green
}

moved {
  from = terraform_data.green
  to   = terraform_data.blue
}
