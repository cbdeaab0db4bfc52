variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

ephemeral "random_password" "db" {
  length = 16

  lifecycle {
    precondition {
      condition     = var.token == ""
      error_message = "There must be no token."
    }
  }
}
