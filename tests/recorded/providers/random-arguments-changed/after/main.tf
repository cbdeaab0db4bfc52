resource "random_id" "plain" {
  byte_length = 8
}

resource "random_id" "kept" {
  byte_length = 4
  prefix      = "app-"
  keepers     = { image = "v2" }
}

resource "random_string" "suffix" {
  length  = 6
  special = true
}

resource "random_password" "admin" {
  length           = 16
  override_special = "!#"
}

resource "random_password" "follows" {
  length  = 16
  keepers = { id = random_id.plain.hex }
}

resource "random_integer" "priority" {
  min = 1
  max = 200
}

resource "random_pet" "name" {
}

resource "random_pet" "prefixed" {
  prefix = random_id.kept.hex
}

resource "random_shuffle" "zones" {
  input        = ["a", "c"]
  result_count = 2
}

resource "random_uuid" "token" {
  keepers = { round = 1 }
}

resource "random_uuid4" "token" {
  keepers = { round = 2 }
}

resource "random_uuid7" "token" {
  keepers = { round = 2 }
}

resource "random_bytes" "key" {
  length = 32
}

output "zone" {
  value = random_shuffle.zones.result[1]
}
