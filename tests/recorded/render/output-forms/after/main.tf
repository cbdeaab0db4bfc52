output "to_null" {
  value = null
}

output "secret" {
  value     = 2
  sensitive = true
}

output "only_becomes_sensitive" {
  value     = 1
  sensitive = true
}

output "only_type" {
  value = tolist([1])
}

output "null" {
  value = null
}

output "partly" {
  value = { a = timestamp(), b = [1, timestamp()] }
}
