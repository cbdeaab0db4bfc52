module "child" {
  source = "./child"
}

resource "terraform_data" "node" {
  count = 0
  input = module.child.token
}
