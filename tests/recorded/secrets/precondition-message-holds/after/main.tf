variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

resource "terraform_data" "node" {
  lifecycle {
    precondition {
      condition     = length(var.token) > 3
      error_message = "${var.token} is too short."
    }
  }
}
