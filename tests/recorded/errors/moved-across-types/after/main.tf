resource "random_pet" "a" {}
moved {
  from = terraform_data.a
  to   = random_pet.a
}
