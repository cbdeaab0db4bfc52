variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

resource "aws_security_group" "app" {
  name = "app"

  ingress {
    from_port   = 1
    to_port     = 1
    protocol    = "tcp"
    description = var.token
  }
}
