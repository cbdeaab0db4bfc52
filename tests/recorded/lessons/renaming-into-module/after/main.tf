locals {
  teams = [
    "billing",
    "monitoring",
    "search",
  ]
}

module "team" {
  source   = "./modules/team"
  for_each = toset(local.teams)

  namespace = each.key
}

moved {
  from = kubernetes_namespace.monitoring
  to   = module.team["monitoring"].kubernetes_namespace.this
}
