resource "random_id" "plain" {
  byte_length = 4
}

resource "random_id" "kept" {
  byte_length = 4
  prefix      = "app-"
  keepers     = { image = "v1" }
}

resource "random_string" "suffix" {
  length  = 6
  special = false
}

resource "random_password" "admin" {
  length = 16
}

resource "random_password" "follows" {
  length = 16
}

resource "random_integer" "priority" {
  min = 1
  max = 100
}

resource "random_pet" "name" {
  keepers = { image = "v1" }
}

resource "random_pet" "prefixed" {
  prefix = random_id.kept.hex
}

resource "random_shuffle" "zones" {
  input        = ["a", "b", "c"]
  result_count = 2
}

resource "random_uuid" "token" {
}

resource "random_uuid4" "token" {
  keepers = { round = 1 }
}

resource "random_uuid7" "token" {
  keepers = { round = 1 }
}

resource "random_bytes" "key" {
  length = 16
}

output "zone" {
  value = random_shuffle.zones.result[1]
}
