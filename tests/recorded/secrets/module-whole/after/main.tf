module "child" {
  source = "./child"
}

output "all" {
  value = module.child
}
