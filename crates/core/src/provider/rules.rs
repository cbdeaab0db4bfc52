//! What the provider data cannot say about particular types.

use super::{NestedSchema, Planned, Request, policy};
use crate::value::{Type, Value};

/// The types that recorded cases cover.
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

/// The rule behind an attribute that replaces only sometimes.
pub struct Condition {
    type_name: &'static str,
    attributes: &'static [&'static str],
    pub sentence: &'static str,
    /// Given the attribute's old and new values.
    pub replaces: fn(&Request, &Value, &Value) -> bool,
}

const CONDITIONS: &[Condition] = &[
    Condition {
        type_name: "aws_instance",
        attributes: &["user_data", "user_data_base64"],
        sentence: "Only with user_data_replace_on_change = true. Otherwise the instance is stopped, changed and started.",
        replaces: |request, _, _| {
            request
                .configured
                .field("user_data_replace_on_change")
                .as_bool()
                == Some(true)
        },
    },
    Condition {
        type_name: "aws_vpc",
        attributes: &["instance_tenancy"],
        sentence: "Always, except from \"dedicated\" to \"default\".",
        replaces: |_, old, new| {
            (old.as_str(), new.as_str()) != (Some("dedicated"), Some("default"))
        },
    },
];

pub fn condition(type_name: &str, attribute: &str) -> Option<&'static Condition> {
    CONDITIONS
        .iter()
        .find(|rule| rule.type_name == type_name && rule.attributes.contains(&attribute))
}

/// Blocks that the cloud adds by itself, and whose absence from the configuration is no change.
const CLOUD_FILLED: &[(&str, &str)] = &[("aws_instance", "credit_specification")];

pub fn cloud_fills(request: &Request, block: &str, _schema: &NestedSchema, _prior: &Value) -> bool {
    CLOUD_FILLED.contains(&(&request.schema.type_name, block))
}

/// Whether the provider takes two spellings for the same thing.
pub fn equivalent(request: &Request, attribute: &str, old: &Value, new: &Value) -> bool {
    let (Some(old), Some(new)) = (old.as_str(), new.as_str()) else {
        return false;
    };
    let type_name = &request.schema.type_name;
    if type_name.starts_with("azurerm_") && attribute.ends_with("location") {
        return old
            .replace(' ', "")
            .eq_ignore_ascii_case(&new.replace(' ', ""));
    }
    type_name.starts_with("aws_") && attribute.ends_with("policy") && policy::equivalent(old, new)
}

/// The form in which the provider stores an argument, where that is not as it was written.
pub fn normalised(request: &Request, attribute: &str, value: &Value) -> Option<Value> {
    let inline = [
        "aws_iam_group_policy",
        "aws_iam_role_policy",
        "aws_iam_user_policy",
    ];
    (inline.contains(&&*request.schema.type_name) && attribute == "policy")
        .then(|| policy::version_first(value.as_str()?).map(Value::from))?
}

/// The configuration with the arguments that come from the provider block.
pub fn derived_arguments(request: &Request) -> Value {
    let Request {
        schema,
        configured,
        settings,
        ..
    } = request;
    let has_provider_default = schema
        .block
        .attributes
        .get("region")
        .is_some_and(|region| region.default.is_some());
    match &settings.region {
        Some(region) if has_provider_default && configured.field("region").is_null() => {
            configured.with("region", region.clone())
        }
        _ => (*configured).clone(),
    }
}

pub fn adjust(request: &Request, planned: &mut Planned) {
    if request.schema.type_name.starts_with("aws_") && planned.value.get("tags_all").is_some() {
        planned.value = planned.value.with("tags_all", all_tags(request));
    }
}

/// The provider's `default_tags` under the resource's own.
fn all_tags(
    Request {
        schema,
        prior,
        configured,
        settings,
    }: &Request,
) -> Value {
    let unknown = Value::unknown(Type::map(Type::String));
    let layers = [
        settings.default_tags.clone().unwrap_or(Value::NULL),
        configured.field("tags"),
    ];
    if !layers.iter().all(Value::is_wholly_known) {
        return unknown;
    }
    let tags = layers
        .iter()
        .filter_map(Value::fields)
        .flatten()
        .filter(|(_, tag)| !tag.is_null());
    let all = Value::map(
        Type::String,
        tags.map(|(key, tag)| (key.clone(), tag.clone())).collect(),
    );
    match prior.get("tags_all") {
        None if all.is_empty() && schema.legacy => unknown,
        Some(stored) if all.is_empty() && stored.is_empty() => stored.clone(),
        _ => all,
    }
}
