variable "name" {
  type = string
}

variable "attempts" {
  description = "How often a message is tried before it is put aside."
  type        = number
}
