//! When two IAM policies mean the same.

use super::spelling::compact;
use crate::collections::Sort;
use serde_json::Value as Json;

/// The same for policies that mean the same.
pub fn canonical_text(policy: &str) -> Option<String> {
    Some(canonical(serde_json::from_str(policy).ok()?).to_string())
}

/// In a policy, order never matters, a list of one is that one, and an empty `Sid` is none.
fn canonical(json: Json) -> Json {
    match json {
        Json::Array(items) => {
            let mut items: Vec<Json> = items.into_iter().map(canonical).collect();
            items.order_by_key(Json::to_string);
            if items.len() == 1 {
                items.remove(0)
            } else {
                Json::Array(items)
            }
        }
        Json::Object(fields) => {
            let meaningful = fields
                .into_iter()
                .filter(|(key, value)| key != "Sid" || value != "");
            meaningful
                .map(|(key, value)| (key, canonical(value)))
                .collect()
        }
        Json::Bool(_) | Json::Number(_) => json.to_string().into(),
        other => other,
    }
}

/// Compact JSON with sorted keys, but for `Version`, which IAM wants first.
pub fn version_first(policy: &str) -> Option<String> {
    let mut fields: serde_json::Map<String, Json> = serde_json::from_str(policy).ok()?;
    let version = fields.remove("Version").filter(|_| !fields.is_empty())?;
    let rest = compact(&Json::Object(fields));
    Some(format!("{{\"Version\":{version},{}", &rest[1..]))
}
