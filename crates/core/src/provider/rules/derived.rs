//! Values that follow from other arguments, or from the provider block.

use super::{Members, Types, covers};
use crate::provider::Request;
use crate::value::{Type, Value};

/// The configuration, with the arguments that the provider fills in before it plans.
pub fn with_derived_arguments(request: &Request) -> Value {
    let Request {
        schema,
        prior,
        configured,
        settings,
    } = *request;
    let or_else = |object: Value, name: &str, fallback: Value| {
        if object.field(name).is_null() && !fallback.is_null() {
            object.with(name, fallback)
        } else {
            object
        }
    };
    let region = schema.block.attributes.get("region");
    let configured = if region.is_some_and(|region| region.default.is_some()) {
        let region = settings
            .region
            .clone()
            .unwrap_or_else(|| prior.field("region"));
        or_else(configured.clone(), "region", region)
    } else {
        configured.clone()
    };
    match &*schema.type_name {
        // One argument under an old name and a new one.
        "random_string" | "random_password" => {
            let both = or_else(configured.clone(), "number", configured.field("numeric"));
            or_else(both, "numeric", configured.field("number"))
        }
        "aws_sqs_queue"
            if prior.is_null()
                && configured.field("sqs_managed_sse_enabled").as_bool() == Some(true) =>
        {
            or_else(
                configured,
                "kms_data_key_reuse_period_seconds",
                0_i64.into(),
            )
        }
        "aws_s3_bucket_lifecycle_configuration" => each_block(&configured, "rule", &|rule| {
            each_block(rule, "filter", &|filter| {
                if filter.members().all(Value::is_empty) {
                    filter.with("prefix", "".into())
                } else {
                    filter.clone()
                }
            })
        }),
        _ => configured,
    }
}

fn each_block(object: &Value, name: &str, change: &dyn Fn(&Value) -> Value) -> Value {
    object.with(
        name,
        object.field(name).map_members(|_, block| change(block)),
    )
}

/// Sets `tags_all`: the provider's `default_tags` under the resource's own.
pub fn with_all_tags(request: &Request, planned: &Value) -> Value {
    if request.schema.type_name.starts_with("aws_") && planned.get("tags_all").is_some() {
        planned.with("tags_all", all_tags(request))
    } else {
        planned.clone()
    }
}

fn all_tags(request: &Request) -> Value {
    let Request {
        schema,
        prior,
        configured,
        settings,
    } = *request;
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
        Some(stored) if *stored == all || all.is_empty() && stored.is_empty() => stored.clone(),
        _ if !schema.legacy => all,
        None if all.is_empty() => unknown,
        // The old SDK cannot plan an empty tag.
        _ if all.members().any(Value::is_empty) => unknown,
        _ => all,
    }
}

/// What an update leaves to be known after apply, and the members whose change does that.
const RECOMPUTED: &[(Types, Members, &[&str])] =
    &[("aws_lb aws_alb", "subnet_mapping", &["subnets"])];

pub fn with_recomputed(
    type_name: &str,
    planned: &Value,
    configured: &Value,
    changed: &dyn Fn(&str) -> bool,
) -> Value {
    planned.map_members(|step, member| {
        let name = step.name().map_or("", |name| name);
        let applies = |(types, members, causes): &(Types, Members, &[&str])| {
            covers(types, members, type_name, name) && causes.iter().any(|cause| changed(cause))
        };
        if configured.field(name).is_empty() && RECOMPUTED.iter().any(applies) {
            Value::unknown(member.ty())
        } else {
            member.clone()
        }
    })
}
