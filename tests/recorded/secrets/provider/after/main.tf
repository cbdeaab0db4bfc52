variable "settings" {
  ephemeral = true
  default   = { region = "us-east-1", bundle = null }
}

provider "aws" {
  region = var.settings.region

  custom_ca_bundle = var.settings.bundle
}

resource "aws_ebs_volume" "data" {
  availability_zone = "us-east-1a"
  size              = 1
}
