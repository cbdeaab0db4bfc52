//! What the aws provider stores differently from one major version to another.

use crate::provider::normalize::digest;
use crate::provider::{Request, Schema};
use crate::value::Value;

pub fn stores_digest(schema: &Schema, dotted: &str) -> bool {
    let is_before_6 = schema.release.is_some_and(|release| release.major() < 6);
    dotted == "user_data"
        && match &*schema.type_name {
            "aws_instance" | "aws_spot_instance_request" => is_before_6,
            other => other == "aws_launch_configuration",
        }
}

pub fn finish_upgrade(request: &Request, mut object: Value) -> Value {
    let (stored, configured) = (request.prior, request.configured);
    if let Some(script) = configured.text("user_data")
        && stored.text("user_data") == Some(&digest(script))
        && !stores_digest(request.schema, "user_data")
    {
        object = object.with("user_data", script.into());
    }
    // From aws 6 on, an object says where it is. Until then it was in its provider's region.
    if stored.get("region").is_none() {
        let of_provider = request.settings.string("region");
        let of_arn = stored.text("arn").and_then(|arn| arn.split(':').nth(3));
        let region = of_provider.as_str().or(of_arn.filter(|it| !it.is_empty()));
        if let Some(region) = region.or(configured.text("region")) {
            object = object.with("region", region.into());
        }
    }
    if &*request.schema.type_name == "aws_s3_bucket" && stored.get("bucket_region").is_none() {
        object = object.with("bucket_region", object.field("region"));
    }
    object
}
