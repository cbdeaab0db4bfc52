terraform {
  required_version = var.a
}
