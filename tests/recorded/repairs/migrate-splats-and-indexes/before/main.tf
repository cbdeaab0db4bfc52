variable "names" {
  default = ["gamma", "alpha", "delta", "beta"]
}

# One server for each name.
resource "terraform_data" "web" {
  count            = length(var.names) # grows with the list
  triggers_replace = var.names[count.index]
  input            = <<-EOT
    hostname ${element(var.names, count.index)}
  EOT
}

resource "terraform_data" "balancer" {
  triggers_replace = terraform_data.web[*].id
  input            = terraform_data.web.0.id

  depends_on = [terraform_data.web[2]]

  lifecycle {
    replace_triggered_by = [terraform_data.web[0].id]
  }
}

output "scripts" {
  value = join(",", terraform_data.web.*.output)
}

output "by_id" {
  value = { for server in terraform_data.web : server.id => length(terraform_data.web) }
}
