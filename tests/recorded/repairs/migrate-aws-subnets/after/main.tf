provider "aws" {
  region = "us-east-1"
}

variable "zones" {
  default = ["us-east-1a", "us-east-1c", "us-east-1b"]
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "private" {
  for_each          = toset(var.zones)
  vpc_id            = aws_vpc.main.id
  availability_zone = each.key
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, local.private_subnet_index[each.key])

  tags = {
    Name = "private-${local.private_subnet_index[each.key] + 1}"
  }
}

locals {
  # The index that each entry had under count. Give a new entry an unused one.
  private_subnet_index = {
    us-east-1a = 2
    us-east-1c = 0
    us-east-1b = 1
  }
}

resource "aws_route_table" "private" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route_table_association" "private" {
  for_each       = toset(var.zones)
  subnet_id      = aws_subnet.private[each.key].id
  route_table_id = aws_route_table.private.id
}

moved {
  from = aws_subnet.private[0]
  to   = aws_subnet.private["us-east-1c"]
}

moved {
  from = aws_subnet.private[1]
  to   = aws_subnet.private["us-east-1b"]
}

moved {
  from = aws_route_table_association.private[0]
  to   = aws_route_table_association.private["us-east-1c"]
}

moved {
  from = aws_route_table_association.private[1]
  to   = aws_route_table_association.private["us-east-1b"]
}
