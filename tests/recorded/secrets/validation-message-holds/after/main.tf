variable "token" {
  ephemeral = true
  default   = "not-a-real-secret"

  validation {
    condition     = length(var.token) > 3
    error_message = "${var.token} is too short."
  }
}

resource "terraform_data" "node" {}
