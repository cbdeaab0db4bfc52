resource "terraform_data" "kept" {}

resource "terraform_data" "updated" {
  input = 1
}

resource "terraform_data" "replaced" {
  triggers_replace = 1
}

import {
  to = terraform_data.kept
  id = "kept-1"
}

import {
  to = terraform_data.updated
  id = "updated-1"
}

import {
  to = terraform_data.replaced
  id = "replaced-1"
}
