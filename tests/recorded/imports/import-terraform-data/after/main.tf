resource "terraform_data" "a" { input = 1 }
resource "terraform_data" "b" { count = 1 }
import {
  to = terraform_data.a
  id = "one"
}
import {
  to = terraform_data.b[0]
  id = "two"
}
