variable "x" { default = "./m" }
module "m" { source = var.x }
