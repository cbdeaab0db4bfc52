resource "terraform_data" "shifted" {
  triggers_replace = ["b", "c", "d"]
}

resource "terraform_data" "all_kept" {
  triggers_replace = ["a", "b", "b"]
}

resource "terraform_data" "reversed" {
  triggers_replace = ["c", "b", "a"]
}

resource "terraform_data" "far_apart" {
  triggers_replace = [0, 2, 3, 4, 6]
}

resource "terraform_data" "objects" {
  triggers_replace = [{ k = 2 }, "y", { k = 3 }]
}

resource "terraform_data" "lines" {
  triggers_replace = "c\nd"
}
