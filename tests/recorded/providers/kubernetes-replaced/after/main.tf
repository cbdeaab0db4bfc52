resource "kubernetes_namespace_v1" "app" {
  metadata {
    name   = "app"
    labels = { team = "web", tier = "front" }
  }
}

resource "kubernetes_config_map_v1" "settings" {
  metadata {
    name      = "options"
    namespace = kubernetes_namespace_v1.app.metadata[0].name
  }

  data = { mode = "blue", level = "1" }
}

resource "kubernetes_config_map" "frozen" {
  metadata {
    name = "frozen"
  }

  immutable = true
  data      = { mode = "blue" }
}

resource "kubernetes_secret_v1" "token" {
  metadata {
    name      = "token"
    namespace = kubernetes_namespace_v1.app.id
  }

  data = { token = "one" }
  type = "example.com/token"
}

resource "kubernetes_service_v1" "web" {
  metadata {
    name      = "web"
    namespace = kubernetes_namespace_v1.app.id
  }

  spec {
    selector = { app = "web" }
    type     = "NodePort"

    port {
      name        = "http"
      port        = 80
      target_port = 8080
    }

  }
}

resource "kubernetes_deployment_v1" "web" {
  wait_for_rollout = false

  metadata {
    name      = "web"
    namespace = kubernetes_namespace_v1.app.id
  }

  spec {
    replicas = 2

    selector {
      match_labels = { app = "www" }
    }

    template {
      metadata {
        labels = { app = "www" }
      }

      spec {
        container {
          name  = "web"
          image = "nginx:1.26"
          args  = ["-a", "-b"]

          env {
            name  = "A"
            value = "1"
          }

          env {
            name  = "B"
            value = "2"
          }

          port {
            container_port = 8080
          }

          resources {
            limits = { cpu = "500m", memory = "128Mi" }
          }

        }

      }
    }
  }
}

resource "kubernetes_service_account_v1" "web" {
  metadata {
    name      = "web"
    namespace = kubernetes_namespace_v1.app.id
  }

}

resource "kubernetes_role_v1" "reader" {
  metadata {
    name      = "reader"
    namespace = kubernetes_namespace_v1.app.id
  }

  rule {
    api_groups = [""]
    resources  = ["pods"]
    verbs      = ["get", "list"]
  }
}

resource "kubernetes_role_binding_v1" "reader" {
  metadata {
    name      = "reader"
    namespace = kubernetes_namespace_v1.app.id
  }

  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "Role"
    name      = "viewer"
  }

  subject {
    kind = "ServiceAccount"
    name = "web"
  }
}

resource "kubernetes_persistent_volume_claim_v1" "data" {
  wait_until_bound = false

  metadata {
    name      = "data"
    namespace = kubernetes_namespace_v1.app.id
  }

  spec {
    access_modes = ["ReadWriteOnce"]

    resources {
      requests = { storage = "2Gi" }
    }
  }
}
