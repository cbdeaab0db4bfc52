variable "names" {
  default = [
    "alpha",
    "beta",
    "gamma",
    "delta",
  ]
}

output "addresses" {
  value = aws_instance.web[*].private_ip
}
