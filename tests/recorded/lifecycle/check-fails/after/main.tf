resource "terraform_data" "a" { input = 1 }
check "c" {
  assert {
    condition     = terraform_data.a.input == 2
    error_message = "No."
  }
}
