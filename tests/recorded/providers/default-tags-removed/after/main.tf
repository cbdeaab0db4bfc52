provider "aws" {
  region = "us-east-1"

}

provider "aws" {
  alias  = "west"
  region = "us-west-1"
}

resource "terraform_data" "build" {
  input = "one"
}

resource "aws_vpc" "untagged" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_vpc" "overriding" {
  cidr_block = "10.1.0.0/16"
  tags       = { Env = "test", Name = "b", Gone = null }
}

resource "aws_vpc" "unknown_tag" {
  cidr_block = "10.2.0.0/16"
  tags       = { Name = "c", Build = terraform_data.build.output }
}

resource "aws_vpc" "west" {
  provider   = aws.west
  cidr_block = "10.3.0.0/16"
  tags       = { Name = "d" }
}

resource "aws_vpc" "own_region" {
  cidr_block = "10.4.0.0/16"
}

resource "aws_iam_user" "global" {
  provider = aws.west
  name     = "global"
  tags     = null
}

resource "aws_security_group" "west" {
  provider = aws.west
  name     = "west"
  vpc_id   = aws_vpc.west.id
  tags     = {}
}

resource "aws_vpc_security_group_egress_rule" "west" {
  provider          = aws.west
  security_group_id = aws_security_group.west.id
  cidr_ipv4         = "0.0.0.0/0"
  ip_protocol       = "-1"
  tags              = { Name = "g" }
}

resource "aws_vpc_security_group_egress_rule" "east" {
  security_group_id = aws_vpc.untagged.default_security_group_id
  cidr_ipv4         = "10.0.0.0/8"
  ip_protocol       = "-1"
  tags              = { Build = terraform_data.build.output }
}

resource "aws_ebs_volume" "data" {
  availability_zone = "us-east-1a"
  size              = 10
  encrypted         = true

}

resource "aws_cloudwatch_log_group" "timeless" {
  provider = aws.west
  name     = "timeless"
}

resource "aws_subnet" "timeouts" {
  provider   = aws.west
  vpc_id     = aws_vpc.west.id
  cidr_block = "10.3.1.0/24"

}

data "aws_region" "west" {
  provider = aws.west
}

data "aws_availability_zones" "west" {
  provider = aws.west
  state    = "available"
}

data "aws_caller_identity" "current" {}

data "aws_partition" "current" {}

data "aws_vpc" "found" {
  id = aws_vpc.untagged.id
}

data "aws_subnets" "found" {
  filter {
    name   = "vpc-id"
    values = [aws_vpc.untagged.id]
  }
}

output "region" {
  value = data.aws_region.west
}

output "account" {
  value = data.aws_caller_identity.current
}

output "partition" {
  value = data.aws_partition.current
}

output "zone" {
  value = [data.aws_availability_zones.west.names[0], data.aws_vpc.found.cidr_block]
}
