moved {
  from = module.team["blue"].terraform_data.member[0]
  to   = module.team["blue"].terraform_data.member["ann"]
}

moved {
  from = module.team["blue"].terraform_data.member[1]
  to   = module.team["blue"].terraform_data.member["bob"]
}

moved {
  from = module.team["blue"].terraform_data.member[2]
  to   = module.team["blue"].terraform_data.member["dee"]
}

moved {
  from = module.team["red"].terraform_data.member[0]
  to   = module.team["red"].terraform_data.member["cy"]
}

moved {
  from = module.team["red"].terraform_data.member[1]
  to   = module.team["red"].terraform_data.member["ann"]
}
