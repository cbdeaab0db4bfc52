provider "aws" {
  region = "us-east-1"

  # This release takes no endpoint from the environment.
  endpoints {
    ec2 = "http://127.0.0.1:4566"
    iam = "http://127.0.0.1:4566"
    sts = "http://127.0.0.1:4566"
  }
}

variable "names" {
  type    = list(string)
  default = ["alpha", "gamma"]
}

locals {
  cidr_blocks = {
    a = "10.0.1.0/24"
    b = "10.0.2.0/24"
    c = "10.0.3.0/24"
  }
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "private" {
  for_each = toset(["a", "b", "c"])

  vpc_id     = aws_vpc.main.id
  cidr_block = local.cidr_blocks[each.key]
}

resource "aws_instance" "web" {
  count = length(var.names)

  ami           = "ami-1e749f67"
  instance_type = "t3.micro"
  subnet_id     = element(values(aws_subnet.private), count.index).id

  user_data                   = "#!/bin/sh\nhostname ${var.names[count.index]}\n"
  user_data_replace_on_change = true

  tags = {
    Name = var.names[count.index]
  }
}
