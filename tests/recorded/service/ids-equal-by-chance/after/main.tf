provider "aws" {
  region = "us-east-1"
}

locals {
  users = ["builder", "tester"]
}

resource "aws_iam_user" "ci" {
  count = length(local.users)
  name  = local.users[count.index]
}

resource "aws_iam_group" "quality" {
  name = "reviewer"
}

resource "terraform_data" "audit" {
  triggers_replace = aws_iam_group.quality.name
}

resource "terraform_data" "stage" {
  triggers_replace = "reviewer"
}
