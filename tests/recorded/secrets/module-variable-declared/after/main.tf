module "child" {
  source = "./child"
  token  = "a"
}
