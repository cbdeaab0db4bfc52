resource "aws_ebs_volume" "data" {
  availability_zone = "us-east-1a"
  size              = 20
  tags              = { Name = "data0", Team = "team0" }
}
