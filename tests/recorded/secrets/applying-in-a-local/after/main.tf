locals {
  role = terraform.applying ? "writer" : "reader"
}

resource "terraform_data" "node" {
  input = ephemeralasnull(local.role)
}
