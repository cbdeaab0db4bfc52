variable "text" {
  ephemeral = true
  default   = "a"
}

variable "list" {
  type      = list(string)
  ephemeral = true
  default   = ["a", "b"]
}

variable "map" {
  type      = map(string)
  ephemeral = true
  default   = { a = "b" }
}

variable "nothing" {
  type      = string
  ephemeral = true
  default   = null
}

variable "both" {
  ephemeral = true
  sensitive = true
  default   = "a"
}

# Nothing here is applied, so its id is unknown.
resource "terraform_data" "later" {}
