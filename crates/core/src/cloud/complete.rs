//! Gives plausible values to what a plan left unknown.

use super::account::ACCOUNT;
use super::kinds::{self, Kind};
use super::{Seed, random, template};
use crate::provider::{BlockSchema, Schema, zero};
use crate::report::Tier;
use crate::value::{Type, Value};

pub fn complete(schema: &Schema, planned: &Value, seed: &Seed) -> Value {
    let type_name = &*schema.type_name;
    let object = match type_name {
        "terraform_data" if !planned.field("output").is_known() => {
            planned.with("output", planned.field("input"))
        }
        _ if type_name.starts_with("random_") => random::draw(type_name, planned, seed),
        _ => with_generated_names(planned, seed),
    };
    let object = template::fill(
        &object,
        kinds::templates(type_name),
        seed,
        |name, template, held| {
            // An id or ARN that is made from a name follows a rename.
            let follows = matches!(name, "id" | "arn") && template.ends_with("{name}");
            let is_left_out_block = schema.block.blocks.contains_key(name) && held.is_empty();
            follows || is_left_out_block || !held.is_known()
        },
    );
    let filler = Filler {
        type_name,
        kind: kinds::find(type_name),
        seed,
        read_back: schema.legacy && schema.tier != Tier::Unknown,
    };
    filler.block(&schema.block, &object)
}

/// A name that was left out is its `_prefix` argument and a unique ending.
fn with_generated_names(object: &Value, seed: &Seed) -> Value {
    object.map_members(|step, member| {
        let name = step.name().map_or("", |name| name);
        let prefix = format!("{name}_prefix");
        if member.is_known() || member.ty() != Type::String || object.get(&prefix).is_none() {
            return member.clone();
        }
        let start = object.text(&prefix).unwrap_or("terraform-");
        format!("{start}20260101000000000{}", &seed.hex(name)[..9]).into()
    })
}

struct Filler<'a> {
    type_name: &'a str,
    /// What a known kind does not compute is left empty, and for other kinds it is made up.
    kind: Option<&'static Kind>,
    seed: &'a Seed,
    /// The old SDK reads an argument that was left out back as empty.
    read_back: bool,
}

impl Filler<'_> {
    fn block(&self, schema: &BlockSchema, object: &Value) -> Value {
        object.map_members(|step, member| {
            let name = step.name().map_or("", |name| name);
            let attribute = schema.attributes.get(name);
            let is_assigned = matches!(name, "id" | "name") || name.ends_with("ipv4_cidr");
            let is_setting = !is_assigned && attribute.is_some_and(|attribute| attribute.optional);
            let is_unread = name == "timeouts"
                || attribute.is_some_and(|attribute| attribute.write_only)
                || self.kind.is_some_and(|kind| kind.unread.contains(&name));
            match schema.blocks.get(name) {
                _ if is_unread && member.is_wholly_known() => member.clone(),
                _ if is_unread => Value::null(member.ty()),
                Some(nested) if member.is_known() => {
                    nested.map(member, |_, block| self.block(&nested.block, block))
                }
                _ if member.is_null() && is_setting && self.read_back => zero(&member.ty()),
                _ => self.value(
                    name,
                    member,
                    self.kind.is_none() && attribute.is_some() && !is_setting,
                ),
            }
        })
    }

    fn value(&self, name: &str, value: &Value, make_up: bool) -> Value {
        match value {
            _ if value.is_wholly_known() => value.clone(),
            _ if value.is_known() => {
                value.map_members(|_, member| self.value(name, member, make_up))
            }
            _ if make_up => self.made_up(name, &value.ty()),
            _ => zero(&value.ty()),
        }
    }

    /// Lists get one member, since configurations read `identity[0]` and the like.
    fn made_up(&self, name: &str, ty: &Type) -> Value {
        let noun = self.type_name.rsplit('_').next().unwrap_or_default();
        let hex = self.seed.hex(name);
        match ty {
            Type::String if name == "id" => format!("{noun}-{hex}").into(),
            Type::String if name.ends_with("cidr") => "172.20.0.0/16".into(),
            Type::String if name.ends_with("arn") => {
                let service = self.type_name.split('_').nth(1).unwrap_or_default();
                format!("arn:aws:{service}:us-east-1:{ACCOUNT}:{noun}/{hex}").into()
            }
            Type::String | Type::Dynamic => {
                format!("{}-{}", name.replace('_', "-"), &hex[1..9]).into()
            }
            Type::List(element) => {
                Value::list((**element).clone(), vec![self.made_up(name, element)])
            }
            Type::Set(element) => {
                Value::set((**element).clone(), vec![self.made_up(name, element)])
            }
            Type::Object(types) => Value::object(
                types
                    .iter()
                    .map(|(name, ty)| (name.clone(), self.made_up(name, ty)))
                    .collect(),
            ),
            _ => zero(ty),
        }
    }
}
