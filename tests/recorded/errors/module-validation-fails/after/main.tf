module "m" {
  source = "./m"
  x      = 5
}
