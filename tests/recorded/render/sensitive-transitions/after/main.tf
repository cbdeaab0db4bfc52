resource "terraform_data" "unmarked" {
  triggers_replace = "b"
}

resource "terraform_data" "removed" {
  triggers_replace = null
}

resource "terraform_data" "to_unknown" {
  triggers_replace = timestamp()
}

resource "terraform_data" "to_empty" {
  triggers_replace = ""
}

resource "terraform_data" "marks_inside" {
  triggers_replace = sensitive({ a = 1 })
}

resource "terraform_data" "in_list" {
  triggers_replace = [sensitive("a"), "b"]
}

resource "terraform_data" "in_object" {
  triggers_replace = { a = 1, b = sensitive(2) }
}
