variable "token" {
  sensitive = true
  default   = "not-a-real-secret"
}

resource "kubernetes_secret_v1" "app" {
  metadata {
    name = "app"
  }
  data_wo          = { token = var.token }
  data_wo_revision = 1
}
