module "stack" {
  source = "./stack"
  count  = 2
}
