output "gone" {
  value = { a = [1] }
}

output "to_null" {
  value = 1
}

output "secret" {
  value     = 1
  sensitive = true
}

output "only_becomes_sensitive" {
  value = 1
}

output "only_type" {
  value = [1]
}
