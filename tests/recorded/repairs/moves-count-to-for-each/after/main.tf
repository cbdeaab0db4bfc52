resource "terraform_data" "old" {
  for_each         = toset(["alpha", "beta"])
  triggers_replace = each.key
}
