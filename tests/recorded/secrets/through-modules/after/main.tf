variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

module "child" {
  source = "./child"
  login  = { user = "admin", token = var.token }
}

resource "terraform_data" "node" {
  input = ephemeralasnull({ name = module.child.name, token = module.child.token })
}

output "all" {
  value = ephemeralasnull(module.child)
}

output "nested" {
  value = ephemeralasnull([1, { a = var.token, b = [var.token, "b"] }, tolist([var.token, "c"])])
}
