variable "x" {
  type = number
  validation {
    condition     = var.x < 3
    error_message = "Too big."
  }
}
