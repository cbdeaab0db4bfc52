resource "terraform_data" "a" { triggers_replace = timestamp() }
resource "terraform_data" "b" { input = uuid() }
