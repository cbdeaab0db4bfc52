resource "aws_iam_role_policy" "web" {
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect   = "Allow"
      Resource = "*"
      Action   = ["ec2:DescribeInstances", "ec2:DescribeTags", "ec2:CreateTags"]
    }]
  })
}
