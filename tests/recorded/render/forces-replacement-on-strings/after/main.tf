resource "random_shuffle" "whitespace" {
  input = ["a"]
  seed  = "[ 1]"
}

resource "random_shuffle" "json" {
  input = ["a"]
  seed  = "[2]"
}

resource "random_shuffle" "json_to_text" {
  input = ["a"]
  seed  = "a"
}

resource "random_shuffle" "json_removed" {
  input = ["a"]
  seed  = null
}

resource "random_shuffle" "lines_removed" {
  input = ["a"]
  seed  = null
}

resource "random_shuffle" "json_to_unknown" {
  input = ["a"]
  seed  = timestamp()
}
