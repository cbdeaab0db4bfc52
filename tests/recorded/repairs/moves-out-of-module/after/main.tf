resource "terraform_data" "disk" {
  triggers_replace = "data"
  input            = 64
}

resource "terraform_data" "attachment" {
  triggers_replace = { disk = terraform_data.disk.id, lun = 10 }
}
