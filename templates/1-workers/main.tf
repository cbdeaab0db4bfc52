variable "names" {
  default = [
    "alpha",
    "beta",
    "gamma",
    "delta",
  ]
}
