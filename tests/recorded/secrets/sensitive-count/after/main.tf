resource "terraform_data" "node" {
  count = sensitive(1)
}
