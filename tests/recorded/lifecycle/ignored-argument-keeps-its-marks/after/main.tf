resource "terraform_data" "web" {
  count = 2
  input = sensitive("new")

  lifecycle {
    ignore_changes = [input]
  }
}
