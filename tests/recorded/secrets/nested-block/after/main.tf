variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

resource "kubernetes_secret_v1" "app" {
  metadata {
    namespace = "default"
    name      = var.token
  }
}
