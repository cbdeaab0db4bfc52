//! Gives a plausible value to each attribute that a plan left unknown, as creating the object
//! would. The values come from a seed, so the same apply always gives the same state.

use super::template;
use crate::provider::{BlockSchema, ObjectKind, Schema, object_kind, profile, zero};
use crate::report::Tier;
use crate::value::{Seed, Type, Value};

/// Answers a data source that describes the account, such as `aws_caller_identity`.
pub fn describe_account(type_name: &str, asked: &Value) -> Option<Value> {
    let profile = profile(type_name);
    let mut sources = profile.account_data_sources.iter();
    let source = sources.find(|source| source.type_name == type_name)?;
    let (asked, seed) = ((source.prepare)(asked), Seed(type_name.to_owned()));
    Some(template::fill(
        &asked,
        source.templates,
        profile,
        &seed,
        &|_, _, value| !value.is_known(),
    ))
}

/// Returns the planned object with no unknown value left in it.
pub fn complete(schema: &Schema, planned: &Value, seed: &Seed) -> Value {
    let type_name = &*schema.type_name;
    let (profile, kind) = (schema.profile(), object_kind(type_name));
    let object = template::fill(
        &with_generated_names(&(profile.generate)(type_name, planned, seed), seed),
        kind.map_or(profile.default_templates, |kind| kind.computed),
        profile,
        seed,
        &|name, template, current| {
            // An id or ARN that is made from a name follows a rename.
            let follows = matches!(name, "id" | "arn") && template.ends_with("{name}");
            let is_left_out_block = schema.block.blocks.contains_key(name) && current.is_empty();
            follows || is_left_out_block || !current.is_known()
        },
    );
    let filler = Filler {
        type_name,
        kind,
        seed,
        read_back: schema.legacy && schema.tier != Tier::Unknown,
    };
    filler.block(&schema.block, &object)
}

/// A name that was left out is its `_prefix` argument and a unique ending.
fn with_generated_names(object: &Value, seed: &Seed) -> Value {
    object.map_fields(|name, member| {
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
    /// With a kind, an attribute that has no template is left empty. Without one, it is made up.
    kind: Option<&'static ObjectKind>,
    seed: &'a Seed,
    /// The old SDK reads an argument that was left out back as empty.
    read_back: bool,
}

impl Filler<'_> {
    fn block(&self, schema: &BlockSchema, object: &Value) -> Value {
        object.map_fields(|name, member| {
            let attribute = schema.attributes.get(name);
            let is_assigned = matches!(name, "id" | "name") || name.ends_with("ipv4_cidr");
            let is_setting = !is_assigned && attribute.is_some_and(|attribute| attribute.optional);
            let is_unread = name == "timeouts"
                || attribute.is_some_and(|attribute| attribute.write_only)
                || self
                    .kind
                    .is_some_and(|kind| kind.not_read_back.contains(&name));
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
        let make_up_string = profile(self.type_name).make_up_string;
        match ty {
            Type::String if name == "id" => format!("{noun}-{hex}").into(),
            Type::String if name.ends_with("cidr") => "172.20.0.0/16".into(),
            Type::String if let Some(text) = make_up_string(self.type_name, name, self.seed) => {
                text.into()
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
