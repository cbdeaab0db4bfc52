//! Plans a type that is built on the plugin framework. It plans what is configured, and keeps null
//! and empty apart.

use super::{replacement, with_default_tags};
use crate::provider::{
    AttributeSchema, BlockSchema, NestedSchema, Nesting, PlannedObject, Request,
};
use crate::value::Value;

pub fn plan(request: &Request) -> PlannedObject {
    let (schema, prior, configured) = (request.schema, request.prior, request.configured);
    let merged = Merge { changed: None }.block(&schema.block, prior, configured);
    let merged = with_default_tags(request, merged);
    let mut planned = replacement::with_replace_paths(request, prior, merged.clone());
    if !prior.is_null() && merged != *prior {
        let changed = |name: &str| merged.get(name) != prior.get(name);
        let update = Merge {
            changed: Some(&changed),
        };
        planned.value = with_default_tags(request, update.block(&schema.block, prior, configured));
    }
    planned
}

struct Merge<'a> {
    /// Tells which top-level attributes change. It is set once the plan is known to be an update.
    changed: Option<&'a dyn Fn(&str) -> bool>,
}

impl Merge<'_> {
    fn block(&self, schema: &BlockSchema, prior: &Value, configured: &Value) -> Value {
        configured.map_fields(|name, member| {
            match (schema.attributes.get(name), schema.blocks.get(name)) {
                (Some(attribute), _) => self.attribute(attribute, prior.get(name), member),
                (_, Some(nested)) => self.blocks(nested, &prior.field(name), member),
                _ => member.clone(),
            }
        })
    }

    fn attribute(
        &self,
        schema: &AttributeSchema,
        prior: Option<&Value>,
        configured: &Value,
    ) -> Value {
        let is_recomputed = self
            .changed
            .is_some_and(|changed| schema.is_recomputed(configured, changed));
        match (&schema.nested, &schema.default, prior) {
            _ if schema.write_only => Value::null(schema.ty.clone()),
            (Some(nested), ..) if !configured.is_null() => {
                self.blocks(nested, prior.unwrap_or(&Value::NULL), configured)
            }
            _ if !configured.is_null() => configured.clone(),
            (_, Some(default), _) => default.clone(),
            (.., Some(prior)) if schema.computed && !is_recomputed => prior.clone(),
            _ if schema.unknown_on_create => Value::unknown(schema.ty.clone()),
            _ => configured.clone(),
        }
    }

    fn blocks(&self, schema: &NestedSchema, prior: &Value, configured: &Value) -> Value {
        schema.map(configured, |step, block| {
            let is_same =
                |old: &&Value| Merge { changed: None }.block(&schema.block, old, block) == **old;
            let old = match step {
                None => Some(prior),
                Some(_) if schema.nesting == Nesting::Set => prior.members().find(is_same),
                Some(step) => prior.member(&step),
            };
            self.block(&schema.block, old.unwrap_or(&Value::NULL), block)
        })
    }
}
