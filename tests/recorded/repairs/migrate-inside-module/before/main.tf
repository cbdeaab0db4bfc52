module "team" {
  source   = "./team"
  for_each = { red = ["cy", "ann"], blue = ["ann", "bob", "dee"] }
  members  = each.value
}

output "leads" {
  value = { for name, team in module.team : name => team.lead }
}
