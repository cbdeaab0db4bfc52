variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

resource "terraform_data" "node" {
  connection {
    host     = "example.com"
    password = var.token
  }

  provisioner "local-exec" {
    command = "echo ${var.token}"
  }
}
