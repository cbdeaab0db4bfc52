output "a" { value = null }
output "b" {
  value     = 1
  sensitive = true
}
output "c" { value = ["a"] }
output "d" { value = null }
output "e" {
  value     = null
  sensitive = true
}
