//! Plans a type that is not in the provider data, from its arguments alone.

use super::{PlannedObject, Request};
use crate::value::{Fields, Name, Path, Type, Value, convert};

pub fn plan(request: &Request) -> PlannedObject {
    let (prior, configured) = (request.prior, request.configured);
    let new_object = Value::object([("id".into(), Value::unknown_not_null(Type::String))].into());
    let value = overlay(
        if prior.is_null() { &new_object } else { prior },
        configured,
    );
    let names = configured.fields().into_iter().flat_map(Fields::keys);
    let changed = names.filter(|name| !prior.is_null() && value.get(name) != prior.get(name));
    let doubts = changed.map(|name| Path::attribute(name)).collect();
    PlannedObject {
        value,
        replace_paths: Vec::new(),
        doubts,
    }
}

/// The simulated cloud computes nothing for such a type but its id. So whatever else an object
/// holds was once an argument, and goes when the block no longer sets it.
pub fn without_removed(
    planned: &Value,
    configured: &Value,
    is_ignored: &dyn Fn(&str) -> bool,
) -> Value {
    fn narrowed(planned: &Value, configured: Option<&Value>) -> Value {
        match configured.filter(|configured| !configured.is_null()) {
            Some(configured) => {
                planned.map_members(|step, member| narrowed(member, configured.member(&step)))
            }
            None if planned.is_null() => planned.clone(),
            None => Value::NULL,
        }
    }
    planned.map_members(|step, member| match step.name() {
        Some(name) if &**name == "id" || is_ignored(name) => member.clone(),
        _ => narrowed(member, configured.member(&step)),
    })
}

/// What a block leaves out stays as it was, since the provider may have computed it.
fn overlay(prior: &Value, configured: &Value) -> Value {
    let mut fields = prior.fields().cloned().unwrap_or_default();
    let arguments = configured.fields().into_iter().flatten();
    for (name, wanted) in arguments.filter(|(_, wanted)| !wanted.is_null()) {
        fields.insert(name.clone(), settle_field(prior, name, wanted));
    }
    Value::object(fields)
}

fn settle_field(object: &Value, name: &str, wanted: &Value) -> Value {
    let held = object.get(name);
    held.map_or_else(|| wanted.clone(), |held| settle(held, wanted))
}

/// Without a schema, types are not known: values that read the same are taken to be the same.
fn settle(held: &Value, wanted: &Value) -> Value {
    if let (Some(held_items), Some(wanted_items)) = (held.items(), wanted.items()) {
        let settle_item = |held: &Value, wanted: &Value| match wanted.fields() {
            Some(_) => overlay(held, wanted),
            None => settle(held, wanted),
        };
        let is_held = |wanted| {
            held_items
                .iter()
                .any(|held| settle_item(held, wanted) == *held)
        };
        let is_wanted = |held: &Value| {
            wanted_items
                .iter()
                .any(|wanted| settle_item(held, wanted) == *held)
        };
        // A set comes back from the provider in an order of its own.
        if held_items.len() == wanted_items.len()
            && wanted_items.iter().all(is_held)
            && held_items.iter().all(is_wanted)
        {
            return held.clone();
        }
        let item = |(at, item): (usize, &Value)| match held_items.get(at) {
            Some(held) => settle_item(held, item),
            None => item.clone(),
        };
        return Value::tuple(wanted_items.iter().enumerate().map(item).collect());
    }
    match wanted.fields() {
        Some(fields) => {
            let field = |(name, it): (&Name, &Value)| (name.clone(), settle_field(held, name, it));
            Value::object(fields.iter().map(field).collect())
        }
        None => convert(wanted, &held.ty()).unwrap_or_else(|_| wanted.clone()),
    }
}
