resource "terraform_data" "a" {
  dynamic "nope" {
    for_each = []
    content {}
  }
}
