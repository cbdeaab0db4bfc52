module "child" {
  source = "./child"
}

resource "terraform_data" "node" {
  input = module.child.token
}
