//! Different ways of writing a value that a provider of the old SDK takes for the same.

use super::{Members, Types, covers, policy, upgrades};
use crate::collections::Sort;
use crate::provider::Schema;
use crate::value::Value;
use serde_json::Value as Json;

/// Rewrites a string in a standard form, if it can be read.
type Form = fn(&str) -> Option<String>;

/// The forms in which arguments are planned and stored. The first that applies counts.
const STORED: &[(Types, Members, Form)] = &[
    (
        "aws_iam_group_policy aws_iam_role_policy aws_iam_user_policy",
        "policy",
        policy::version_first,
    ),
    (
        "aws_iam_role",
        "inline_policy.policy",
        policy::version_first,
    ),
    (
        "aws_ecs_task_definition",
        "container_definitions",
        containers,
    ),
    (
        "aws_*",
        "*policy event_pattern dashboard_body",
        compact_json,
    ),
    (
        "aws_security_group aws_default_security_group aws_security_group_rule",
        "*protocol",
        protocol_name,
    ),
    ("aws_route53_zone aws_route53_record", "name", domain),
    ("azurerm_*", "location *.location", |text| {
        Some(text.replace(' ', "").to_lowercase())
    }),
];

/// The forms in which old and new values are compared, beyond those.
const COMPARED: &[(Types, Members, Form)] = &[
    (
        "aws_*",
        "*policy *policies *policy_document",
        policy::canonical_text,
    ),
    (
        "aws_ecs_task_definition",
        "container_definitions",
        containers_without_defaults,
    ),
    (
        "aws_* azurerm_*",
        "*_json *definition *parameters *policy_rule *settings",
        compact_json,
    ),
    (
        "aws_network_acl aws_default_network_acl aws_network_acl_rule",
        "*protocol",
        protocol_name,
    ),
    (
        "kubernetes_*",
        "*.limits *.requests *.hard *.capacity *.size_limit",
        |text| Some(quantity(text)?.to_string()),
    ),
];

fn form(table: &[(Types, Members, Form)], type_name: &str, dotted: &str) -> Option<Form> {
    let rule = table
        .iter()
        .find(|(types, members, _)| covers(types, members, type_name, dotted));
    rule.map(|(.., form)| *form)
}

pub fn as_stored(schema: &Schema, dotted: &str, value: &Value) -> Value {
    let stored = value.as_str().and_then(|text| {
        if !text.is_empty() && upgrades::is_stored_as_digest(schema, dotted) {
            return Some(upgrades::digest(text));
        }
        form(STORED, &schema.type_name, dotted)?(text)
    });
    stored.map_or_else(|| value.clone(), Value::from)
}

/// The new string, or the new entries of a map, but the old where they mean the same.
pub fn keeping_old_spelling(type_name: &str, dotted: &str, old: &Value, new: &Value) -> Value {
    match (old.as_str(), new.as_str()) {
        _ if old == new || old.is_empty() => new.clone(),
        (Some(old_text), Some(new_text)) => {
            let mut forms = [COMPARED, STORED]
                .into_iter()
                .filter_map(|table| form(table, type_name, dotted));
            let is_same = forms
                .any(|form| form(old_text).is_some_and(|old| Some(old) == form(new_text)))
                || upgrades::is_digest_of(dotted, old_text, new_text);
            // Under ignore_changes the argument is the stored digest, which was just hashed again.
            let is_same = is_same || upgrades::is_digest_of(dotted, new_text, old_text);
            if is_same { old } else { new }.clone()
        }
        _ => new.map_members(|step, entry| {
            let old = step.name().and_then(|key| old.get(key));
            keeping_old_spelling(type_name, dotted, old.unwrap_or(&Value::NULL), entry)
        }),
    }
}

/// The members that alone tell the blocks of a set apart, so that a change to another goes unseen.
pub fn identity(type_name: &str, dotted: &str) -> Option<&'static [&'static str]> {
    covers(
        "aws_instance aws_spot_instance_request",
        "ebs_block_device",
        type_name,
        dotted,
    )
    .then_some(&["device_name", "snapshot_id"])
}

pub(super) fn compact(json: &Json) -> String {
    Value::from_json(json).to_json_text()
}

fn compact_json(text: &str) -> Option<String> {
    Some(compact(&serde_json::from_str(text).ok()?))
}

/// Containers and their variables are sorted by name.
fn containers(text: &str) -> Option<String> {
    let by_name = |items: &mut Vec<Json>| items.order_by_key(|item| item["name"].to_string());
    let mut containers: Vec<Json> = serde_json::from_str(text).ok()?;
    by_name(&mut containers);
    for container in &mut containers {
        for list in ["environment", "secrets"] {
            container
                .get_mut(list)
                .and_then(Json::as_array_mut)
                .map(by_name);
        }
    }
    Some(compact(&containers.into()))
}

/// ECS answers with empty lists, and with the settings that it assumed.
fn containers_without_defaults(text: &str) -> Option<String> {
    fn pruned(json: Json) -> Json {
        let is_assumed = |key: &str, value: &Json| match key {
            "essential" => value == true,
            "protocol" => value == "tcp",
            _ => value.is_null() || value == 0 || value.as_array().is_some_and(Vec::is_empty),
        };
        match json {
            Json::Array(items) => items.into_iter().map(pruned).collect(),
            Json::Object(fields) => {
                let own_port = fields.get("containerPort").cloned();
                let set = fields
                    .into_iter()
                    .filter(|(key, value)| !is_assumed(key, value));
                set.filter(|(key, value)| key != "hostPort" || Some(value) != own_port.as_ref())
                    .map(|(key, value)| (key, pruned(value)))
                    .collect()
            }
            other => other,
        }
    }
    Some(pruned(serde_json::from_str(&containers(text)?).ok()?).to_string())
}

fn protocol_name(text: &str) -> Option<String> {
    let text = text.to_lowercase();
    let name = match &*text {
        "all" => "-1",
        "1" => "icmp",
        "6" => "tcp",
        "17" => "udp",
        "58" => "icmpv6",
        other => other,
    };
    Some(name.into())
}

fn domain(text: &str) -> Option<String> {
    Some(text.trim_end_matches('.').to_lowercase())
}

/// A Kubernetes quantity, such as `500m` or `5Gi`.
pub(super) fn quantity(text: &str) -> Option<f64> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let unit = &text[digits.len()..];
    let power = |letter: &str| Some("KMGTPE".find(&letter.to_uppercase())? as i32 + 1);
    let number: f64 = digits.parse().ok()?;
    Some(match unit {
        "" => number,
        "m" => number / 1000.0,
        _ if let Some(letter) = unit.strip_suffix('i') => number * 1024_f64.powi(power(letter)?),
        _ => number * 1000_f64.powi(power(unit)?),
    })
}
