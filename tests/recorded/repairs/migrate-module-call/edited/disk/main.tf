variable "name" {}
variable "size" {}
variable "lun" {}

resource "terraform_data" "disk" {
  triggers_replace = var.name
  input            = var.size
}

resource "terraform_data" "attachment" {
  triggers_replace = { disk = terraform_data.disk.id, lun = var.lun }
}

output "id" {
  value = terraform_data.disk.id
}
