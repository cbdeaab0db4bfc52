output "x" {
  value     = 1
  sensitive = true
}
output "y" { value = { a = sensitive(1), b = 2 } }
