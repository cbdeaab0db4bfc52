//! Takes the values of write-only arguments out of an object, before anything can keep or show it.

use super::{Arguments, NestedBody};
use crate::provider::BlockSchema;
use crate::value::{Name, Value};

/// The object that `written` was evaluated to, with null for each write-only argument.
pub(super) fn dropped(written: &Arguments, schema: Option<&BlockSchema>, object: Value) -> Value {
    match schema {
        Some(schema) if may_set_any(written, schema) => by_schema(schema, &object),
        Some(_) => object,
        None => by_name(&[written], &object),
    }
}

/// Spares most objects from being rebuilt.
fn may_set_any(written: &Arguments, schema: &BlockSchema) -> bool {
    let in_attribute = |name: &Name| {
        let attribute = schema.attributes.get(name);
        attribute.is_some_and(|attribute| attribute.write_only || attribute.nested.is_some())
    };
    let in_blocks = |(name, blocks): (&Name, &Vec<NestedBody>)| {
        schema
            .block_type(name)
            .is_some_and(|nested| blocks.iter().any(|it| may_set_any(&it.body, &nested.block)))
    };
    written.attributes.keys().any(in_attribute) || written.blocks.iter().any(in_blocks)
}

fn by_schema(schema: &BlockSchema, object: &Value) -> Value {
    object.map_fields(
        |name, member| match (schema.attributes.get(name), schema.nested(name)) {
            (Some(attribute), _) if attribute.write_only => Value::null(attribute.ty.clone()),
            (_, Some(nested)) => nested.map(member, |_, each| by_schema(&nested.block, each)),
            _ => member.clone(),
        },
    )
}

/// Without a schema, this goes by the names that providers give such arguments. Only the names
/// of arguments and blocks count, and not the keys of a map.
fn by_name(written: &[&Arguments], object: &Value) -> Value {
    object.map_fields(|name, member| {
        let blocks = written.iter().filter_map(|body| body.blocks.get(name));
        let bodies: Vec<&Arguments> = blocks.flatten().map(|nested| &nested.body).collect();
        if name.ends_with("_wo") || name == "sensitive_body" {
            Value::NULL
        } else if bodies.is_empty() {
            member.clone()
        } else {
            member.map_members(|_, block| by_name(&bodies, block))
        }
    })
}
