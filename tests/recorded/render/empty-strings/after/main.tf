resource "random_shuffle" "order" {
  input   = ["", "c", "", "d"]
  keepers = { a = "", b = "x", c = "", e = "" }
  seed    = "1"
}
