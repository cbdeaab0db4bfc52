provider "aws" {
  region = "us-east-1"
}

locals {
  users = ["builder", "deployer", "tester"]
}

resource "aws_iam_user" "ci" {
  count = length(local.users)
  name  = local.users[count.index]
}

resource "aws_iam_group" "quality" {
  name = "tester"
}

resource "terraform_data" "audit" {
  triggers_replace = aws_iam_group.quality.name
}

resource "terraform_data" "stage" {
  triggers_replace = "tester"
}
