"""Small random configurations on terraform_data, and random edits to them."""
