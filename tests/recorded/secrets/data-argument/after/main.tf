variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

data "terraform_remote_state" "other" {
  backend   = "local"
  workspace = var.token
}
