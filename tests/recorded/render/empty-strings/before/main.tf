resource "random_shuffle" "order" {
  input   = ["a", "", "c"]
  keepers = { a = "", b = "", c = "x", d = null }
  seed    = ""
}
