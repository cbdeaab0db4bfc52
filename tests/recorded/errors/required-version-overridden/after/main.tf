terraform {
  required_version = ">= 1.99"
}

resource "terraform_data" "node" {}
