resource "random_pet" "a" { provider = random.west }
