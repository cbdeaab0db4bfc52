resource "kubernetes_secret_v1" "same" {
  metadata {
    name = "same"
  }
  data_wo          = { token = "first-dummy" }
  data_wo_revision = 1
}

resource "kubernetes_secret_v1" "revised" {
  metadata {
    name = "revised"
  }
  data_wo          = { token = "first-dummy" }
  data_wo_revision = 1
}
