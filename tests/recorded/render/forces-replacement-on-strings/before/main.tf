resource "random_shuffle" "whitespace" {
  input = ["a"]
  seed  = "[1]"
}

resource "random_shuffle" "json" {
  input = ["a"]
  seed  = "[1]"
}

resource "random_shuffle" "json_to_text" {
  input = ["a"]
  seed  = "[1]"
}

resource "random_shuffle" "json_removed" {
  input = ["a"]
  seed  = "[1]"
}

resource "random_shuffle" "lines_removed" {
  input = ["a"]
  seed  = "a\nb"
}

resource "random_shuffle" "json_to_unknown" {
  input = ["a"]
  seed  = "[1]"
}
