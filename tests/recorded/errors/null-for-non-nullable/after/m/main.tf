variable "x" { nullable = false }
