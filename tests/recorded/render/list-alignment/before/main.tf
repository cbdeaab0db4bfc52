resource "terraform_data" "shifted" {
  triggers_replace = ["a", "b", "c"]
}

resource "terraform_data" "all_kept" {
  triggers_replace = ["a", "a", "b"]
}

resource "terraform_data" "reversed" {
  triggers_replace = ["a", "b", "c"]
}

resource "terraform_data" "far_apart" {
  triggers_replace = [1, 2, 3, 4, 5]
}

resource "terraform_data" "objects" {
  triggers_replace = ["x", { k = 1 }]
}

resource "terraform_data" "lines" {
  triggers_replace = "a\nb"
}
