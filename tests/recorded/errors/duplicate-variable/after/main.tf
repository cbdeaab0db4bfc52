variable "x" { default = 1 }
variable "x" { default = 1 }
