variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

resource "kubernetes_secret_v1" "app" {
  metadata {
    name = "app"
  }

  timeouts {
    create = var.token
  }
}
