# The aws, azurerm, kubernetes and random providers are known here, and terraform_data.
