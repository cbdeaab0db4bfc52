resource "terraform_data" "a" {
  for_each = { x = sensitive("s") }
  input    = each.value
}
