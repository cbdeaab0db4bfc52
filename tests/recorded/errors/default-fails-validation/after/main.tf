variable "x" {
  default = 5
  validation {
    condition     = var.x < 3
    error_message = "Too big."
  }
}
