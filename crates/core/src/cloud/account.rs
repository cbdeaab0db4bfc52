//! What the simulated cloud says about itself, to the data sources that ask.

use super::{Seed, template};
use crate::value::{Type, Value};

pub const ACCOUNT: &str = "123456789012";
pub const SUBSCRIPTION: &str = "00000000-0000-0000-0000-000000000000";

const ANSWERS: &[(&str, &[(&str, &str)])] = &[
    (
        "aws_caller_identity",
        &[
            ("id", "{account}"),
            ("account_id", "{account}"),
            ("arn", "arn:aws:sts::{account}:user/reader"),
            ("user_id", "AIDA{HEX}"),
        ],
    ),
    (
        "aws_iam_session_context",
        &[("id", "{arn}"), ("issuer_arn", "{arn}")],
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
        &[("id", "{region}"), ("group_names", r#"["{region}"]"#)],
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
    let asked = &match asked.text("region") {
        Some(_) => asked.clone(),
        None => asked.with("region", "us-east-1".into()),
    };
    let asked = match type_name {
        "aws_availability_zones" => with_zones(asked),
        "aws_region" => asked.with("description", region_of(asked).1.into()),
        _ => asked.clone(),
    };
    Some(template::fill(&asked, answers, &seed, |_, _, held| {
        !held.is_known()
    }))
}

/// The descriptions and zone counts of common regions. Any other has three zones.
const REGIONS: &[(&str, &str, usize)] = &[
    ("eu-central-1", "Europe (Frankfurt)", 3),
    ("eu-west-1", "Europe (Ireland)", 3),
    ("eu-west-2", "Europe (London)", 3),
    ("us-east-1", "US East (N. Virginia)", 6),
    ("us-east-2", "US East (Ohio)", 3),
    ("us-west-1", "US West (N. California)", 2),
    ("us-west-2", "US West (Oregon)", 4),
];

fn region_of(asked: &Value) -> (&str, &str, usize) {
    let name = asked.text("region").unwrap_or_default();
    let known = REGIONS.iter().find(|(known, ..)| *known == name);
    known.copied().unwrap_or((name, name, 3))
}

fn with_zones(asked: &Value) -> Value {
    let (region, _, count) = region_of(asked);
    // "us-east-1" is "use1" in a zone's id.
    let short: String = region
        .split('-')
        .enumerate()
        .flat_map(|(at, word)| word.chars().take(if at == 0 { 2 } else { 1 }))
        .collect();
    let is_excluded =
        |list: &str, zone: &Value| asked.field(list).members().any(|excluded| excluded == zone);
    let (names, ids) = ('a'..)
        .zip(1..=count)
        .map(|(letter, number)| {
            (
                format!("{region}{letter}").into(),
                format!("{short}-az{number}").into(),
            )
        })
        .filter(|(name, id)| {
            !is_excluded("exclude_names", name) && !is_excluded("exclude_zone_ids", id)
        })
        .unzip();
    asked
        .with("names", Value::list(Type::String, names))
        .with("zone_ids", Value::list(Type::String, ids))
}
