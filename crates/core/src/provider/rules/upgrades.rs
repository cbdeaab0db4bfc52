//! What particular types store differently from one version of their provider to another.

use super::covers;
use crate::provider::{Schema, Settings};
use crate::value::Value;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha1::{Digest, Sha1};

/// Whether the provider stores a digest in place of this argument.
pub fn is_stored_as_digest(schema: &Schema, dotted: &str) -> bool {
    let is = |types, members| covers(types, members, &schema.type_name, dotted);
    let is_before_6 = schema.release.is_some_and(|release| release.major() < 6);
    is_before_6 && is("aws_instance aws_spot_instance_request", "user_data")
        || is("aws_launch_configuration", "user_data")
}

/// The SHA-1 of a script, which is decoded first if it is in Base64.
pub fn digest(script: &str) -> String {
    let decoded = STANDARD.decode(script.replace(['\r', '\n'], ""));
    format!(
        "{:x}",
        Sha1::digest(decoded.as_deref().unwrap_or(script.as_bytes()))
    )
}

/// Whether `stored` is what some version of the provider keeps in place of this script.
pub fn is_digest_of(dotted: &str, stored: &str, script: &str) -> bool {
    covers("*", "*user_data *custom_data", "", dotted) && stored == digest(script)
}

/// Adds to an upgraded object what the provider would learn by reading it again.
pub fn with_known_after_upgrade(
    schema: &Schema,
    old: &Value,
    upgraded: &Value,
    configured: &Value,
    settings: &Settings,
) -> Value {
    let mut object = upgraded.clone();
    if let (Some(stored), Some(script)) = (old.text("user_data"), configured.text("user_data"))
        && is_digest_of("user_data", stored, script)
        && !is_stored_as_digest(schema, "user_data")
    {
        object = object.with("user_data", script.into());
    }
    // From aws 6 on, an object says where it is. Until then it was in its provider's region.
    if schema.type_name.starts_with("aws_") && old.get("region").is_none() {
        let of_provider = settings.region.as_ref().and_then(Value::as_str);
        let of_arn = || {
            old.text("arn")?
                .split(':')
                .nth(3)
                .filter(|it| !it.is_empty())
        };
        if let Some(region) = of_provider.or_else(of_arn).or(configured.text("region")) {
            object = object.with("region", region.into());
        }
    }
    if &*schema.type_name == "aws_s3_bucket" && old.get("bucket_region").is_none() {
        object = object.with("bucket_region", object.field("region"));
    }
    object
}
