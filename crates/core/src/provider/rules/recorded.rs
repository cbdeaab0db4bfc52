//! The types that recorded cases cover. A test holds the list to `tests/recorded`.

const RECORDED: &[&str] = &[
    "aws_autoscaling_group",
    "aws_cloudwatch_event_rule",
    "aws_cloudwatch_log_group",
    "aws_cloudwatch_metric_alarm",
    "aws_dynamodb_table",
    "aws_ebs_volume",
    "aws_ecr_repository",
    "aws_ecs_cluster",
    "aws_ecs_task_definition",
    "aws_eip",
    "aws_iam_group",
    "aws_iam_instance_profile",
    "aws_iam_policy",
    "aws_iam_role",
    "aws_iam_role_policy",
    "aws_iam_role_policy_attachment",
    "aws_iam_user",
    "aws_iam_user_group_membership",
    "aws_iam_user_policy",
    "aws_instance",
    "aws_internet_gateway",
    "aws_kms_alias",
    "aws_kms_key",
    "aws_launch_template",
    "aws_lb",
    "aws_lb_listener",
    "aws_lb_target_group",
    "aws_lb_target_group_attachment",
    "aws_nat_gateway",
    "aws_network_acl",
    "aws_rds_cluster",
    "aws_route",
    "aws_route53_record",
    "aws_route53_zone",
    "aws_route_table",
    "aws_route_table_association",
    "aws_s3_bucket",
    "aws_s3_bucket_lifecycle_configuration",
    "aws_s3_bucket_public_access_block",
    "aws_s3_bucket_versioning",
    "aws_s3_object",
    "aws_secretsmanager_secret",
    "aws_secretsmanager_secret_version",
    "aws_security_group",
    "aws_security_group_rule",
    "aws_sns_topic",
    "aws_sns_topic_subscription",
    "aws_sqs_queue",
    "aws_ssm_parameter",
    "aws_subnet",
    "aws_volume_attachment",
    "aws_vpc",
    "aws_vpc_security_group_egress_rule",
    "aws_vpc_security_group_ingress_rule",
    "azurerm_linux_virtual_machine",
    "azurerm_managed_disk",
    "azurerm_network_interface",
    "azurerm_network_security_group",
    "azurerm_public_ip",
    "azurerm_resource_group",
    "azurerm_subnet",
    "azurerm_virtual_machine_data_disk_attachment",
    "azurerm_virtual_network",
    "azurerm_windows_virtual_machine",
    "kubernetes_config_map",
    "kubernetes_config_map_v1",
    "kubernetes_deployment_v1",
    "kubernetes_namespace",
    "kubernetes_namespace_v1",
    "kubernetes_persistent_volume_claim_v1",
    "kubernetes_role_binding_v1",
    "kubernetes_role_v1",
    "kubernetes_secret_v1",
    "kubernetes_service_account_v1",
    "kubernetes_service_v1",
    "random_bytes",
    "random_id",
    "random_integer",
    "random_password",
    "random_pet",
    "random_shuffle",
    "random_string",
    "random_uuid",
    "random_uuid4",
    "random_uuid7",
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
