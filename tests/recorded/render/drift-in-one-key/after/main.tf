resource "aws_ebs_volume" "data" {
  availability_zone = "us-east-1a"
  size              = 20
  tags              = { Name = "data1", Team = "team1" }
}

output "team" {
  value = aws_ebs_volume.data.tags["Team"]
}
