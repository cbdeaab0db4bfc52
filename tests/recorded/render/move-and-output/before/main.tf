resource "terraform_data" "old" {
  input = "x"
}

output "size" {
  value = 1
}
