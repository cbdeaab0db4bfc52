//! The types that recorded cases cover. A test holds the list to `tests/recorded`.

const RECORDED: &[&str] = &[
    "aws_cloudwatch_log_group",
    "aws_ebs_volume",
    "aws_iam_policy",
    "aws_iam_role",
    "aws_iam_role_policy",
    "aws_iam_user",
    "aws_iam_user_policy",
    "aws_instance",
    "aws_security_group",
    "aws_sqs_queue",
    "aws_subnet",
    "aws_volume_attachment",
    "aws_vpc",
    "azurerm_managed_disk",
    "azurerm_network_interface",
    "azurerm_resource_group",
    "azurerm_subnet",
    "azurerm_virtual_machine_data_disk_attachment",
    "azurerm_virtual_network",
    "azurerm_windows_virtual_machine",
    "kubernetes_namespace",
    "random_password",
    "random_pet",
    "terraform_data",
];

pub fn is_recorded(type_name: &str) -> bool {
    RECORDED.contains(&type_name)
}

#[cfg(test)]
mod tests {
    use super::RECORDED;
    use std::collections::BTreeSet;
    use std::path::Path;

    /// A first create says nothing about updates and replacements, so it does not count.
    fn collect_planned_again(folder: &Path, found: &mut BTreeSet<String>) {
        let Ok(plan) = std::fs::read_to_string(folder.join("plan.json")) else {
            for entry in std::fs::read_dir(folder).into_iter().flatten() {
                collect_planned_again(&entry.unwrap().path(), found);
            }
            return;
        };
        let plan: serde_json::Value = serde_json::from_str(&plan).unwrap();
        for entry in plan["resource_changes"].as_array().into_iter().flatten() {
            if entry["mode"] == "managed" && !entry["change"]["before"].is_null() {
                found.insert(entry["type"].as_str().unwrap().to_owned());
            }
        }
    }

    #[test]
    fn lists_the_types_that_recorded_cases_cover() {
        let mut covered = BTreeSet::new();
        let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/recorded");
        collect_planned_again(&cases, &mut covered);
        assert_eq!(RECORDED, Vec::from_iter(covered));
    }
}
