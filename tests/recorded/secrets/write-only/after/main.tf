variable "token" {
  type      = string
  ephemeral = true
  default   = "not-a-real-secret"
}

ephemeral "random_password" "db" {
  length = 16
}

resource "aws_ssm_parameter" "variable" {
  name             = "variable"
  type             = "SecureString"
  value_wo         = var.token
  value_wo_version = 1
}

resource "aws_ssm_parameter" "resource" {
  name             = "resource"
  type             = "SecureString"
  value_wo         = ephemeral.random_password.db.result
  value_wo_version = 1
}

resource "aws_ssm_parameter" "literal" {
  name             = "literal"
  type             = "SecureString"
  value_wo         = "not-a-real-secret"
  value_wo_version = 1
}

resource "terraform_data" "reader" {
  input = nonsensitive(aws_ssm_parameter.variable.value_wo)
}
