//! How the aws provider's `default_tags` meet a resource's own.

use crate::provider::{Request, Settings};
use crate::value::{Name, Type, Value};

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

/// A refresh takes a tag for the resource's own once it is no longer a default.
pub fn with_former_default_tags(object: &Value, settings: &Settings) -> Option<Value> {
    let (own, all) = (object.get("tags")?, object.get("tags_all")?.fields()?);
    let defaults = settings.default_tags.as_ref().unwrap_or(&Value::NULL);
    let is_former =
        |(key, tag): &(&Name, &Value)| own.get(key).is_none() && defaults.get(key) != Some(tag);
    let mut former = all.iter().filter(is_former).peekable();
    if former.peek().is_none() || !defaults.is_wholly_known() {
        return None;
    }
    let tags = former.chain(own.fields().into_iter().flatten());
    let tags = tags.map(|(key, tag)| (key.clone(), tag.clone())).collect();
    Some(object.with(
        "tags",
        Value::map(Type::String, tags).marked(own.is_sensitive()),
    ))
}
