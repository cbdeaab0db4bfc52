resource "aws_launch_template" "web" {
  name                 = "web"
  security_group_names = ["a", "b", "c"]

  dynamic "block_device_mappings" {
    for_each = ["a", "b", "c"]
    content {
      device_name = block_device_mappings.value
    }
  }

  dynamic "license_specification" {
    for_each = []
    content {
      license_configuration_arn = license_specification.value
    }
  }

  monitoring {
    enabled = true
  }
}
