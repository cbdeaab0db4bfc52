//! What the simulated cloud says about itself, to the data sources that ask.

use super::complete::{Seed, expand, typed};
use crate::value::Value;

pub const ACCOUNT: &str = "123456789012";
pub const SUBSCRIPTION: &str = "00000000-0000-0000-0000-000000000000";

const ANSWERS: &[(&str, &[(&str, &str)])] = &[
    (
        "aws_caller_identity",
        &[
            ("id", "{account}"),
            ("account_id", "{account}"),
            ("arn", "arn:aws:sts::{account}:user/reader"),
            ("user_id", "AIDA{hex}"),
        ],
    ),
    (
        "aws_partition",
        &[
            ("id", "aws"),
            ("partition", "aws"),
            ("dns_suffix", "amazonaws.com"),
            ("reverse_dns_prefix", "com.amazonaws"),
        ],
    ),
    (
        "aws_region",
        &[
            ("id", "{region}"),
            ("name", "{region}"),
            ("endpoint", "ec2.{region}.amazonaws.com"),
            ("description", "{region}"),
        ],
    ),
    (
        "aws_canonical_user_id",
        &[("id", "{hex}"), ("display_name", "reader")],
    ),
    (
        "aws_service_principal",
        &[
            ("id", "{service_name}.{region}.amazonaws.com"),
            ("name", "{service_name}.amazonaws.com"),
            ("suffix", "amazonaws.com"),
        ],
    ),
    (
        "aws_availability_zones",
        &[
            ("id", "{region}"),
            ("names", r#"["{region}a","{region}b","{region}c"]"#),
            ("zone_ids", r#"["use1-az1","use1-az2","use1-az3"]"#),
            ("group_names", r#"["{region}"]"#),
        ],
    ),
    (
        "azurerm_client_config",
        &[
            ("id", "{uuid}"),
            ("client_id", "{uuid}"),
            ("object_id", "{uuid}"),
            ("tenant_id", "{uuid}"),
            ("subscription_id", "{subscription}"),
        ],
    ),
];

/// Fills the unknown attributes of a data source that describes the account.
pub fn describe(type_name: &str, asked: &Value) -> Option<Value> {
    let (_, answers) = ANSWERS.iter().find(|(name, _)| *name == type_name)?;
    let seed = Seed(type_name.to_owned());
    Some(answers.iter().fold(
        asked.clone(),
        |object, (name, template)| match object.get(name) {
            Some(left) if !left.is_known() => object.with(
                name,
                typed(&expand(template, &object, &seed, name), &left.ty()),
            ),
            _ => object,
        },
    ))
}
