resource "terraform_data" "a" { count = 0 }
output "o" { value = try(terraform_data.a[0].nope, 1) }
