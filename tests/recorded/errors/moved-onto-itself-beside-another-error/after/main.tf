resource "terraform_data" "web" {
  lifecycle {
    prevent_destroy = true
  }
}

moved {
  from = terraform_data.web
  to   = terraform_data.web
}
