resource "terraform_data" "unmarked" {
  triggers_replace = sensitive("a")
}

resource "terraform_data" "removed" {
  triggers_replace = sensitive("a")
}

resource "terraform_data" "to_unknown" {
  triggers_replace = sensitive("a")
}

resource "terraform_data" "to_empty" {
  triggers_replace = sensitive("a")
}

resource "terraform_data" "marks_inside" {
  triggers_replace = { a = sensitive(1) }
}

resource "terraform_data" "in_list" {
  triggers_replace = ["a"]
}

resource "terraform_data" "in_object" {
  triggers_replace = { a = sensitive(1), b = 2, c = sensitive(3) }
}
