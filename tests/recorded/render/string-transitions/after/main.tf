resource "terraform_data" "to_json" {
  triggers_replace = jsonencode({ a = 1 })
}

resource "terraform_data" "json_to_lines" {
  triggers_replace = "a\nb"
}

resource "terraform_data" "json_kind" {
  triggers_replace = "{}"
}

resource "terraform_data" "empty_json" {
  triggers_replace = "{ }"
}

resource "terraform_data" "json_removed" {
  triggers_replace = null
}

resource "terraform_data" "lines_removed" {
  triggers_replace = null
}

resource "terraform_data" "json_in_json" {
  triggers_replace = jsonencode({ a = jsonencode([2]) })
}

resource "terraform_data" "escapes" {
  triggers_replace = "\u0001\u0007\u00a0\u200b\U000E0001\r"
}

resource "terraform_data" "empty_to_unknown" {
  triggers_replace = timestamp()
}
