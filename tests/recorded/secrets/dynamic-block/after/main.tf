variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

resource "kubernetes_secret_v1" "app" {
  dynamic "metadata" {
    for_each = var.token == "" ? [] : [1]

    content {
      name = "app"
    }
  }
}
