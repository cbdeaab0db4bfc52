moved {
  from = module.disk["a"]
  to   = module.disk["$${a}"]
}

moved {
  from = module.disk["b"]
  to   = module.disk["say \"b\""]
}
