resource "terraform_data" "a" {
  count = 3
  input = count.index
}
resource "terraform_data" "b" {
  count = 3
  lifecycle { replace_triggered_by = [terraform_data.a[count.index]] }
}
resource "terraform_data" "c" {
  lifecycle { replace_triggered_by = [terraform_data.a] }
}
