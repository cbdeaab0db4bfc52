//! Gives plausible values to what a plan left unknown.

use super::account::{ACCOUNT, SUBSCRIPTION};
use super::kinds::{self, Kind};
use crate::provider::{BlockSchema, Schema, zero};
use crate::value::{Type, Value, convert};
use sha2::{Digest, Sha256};

/// Stands in for randomness: the same text always gives the same values.
pub struct Seed(pub String);

impl Seed {
    fn bytes(&self, purpose: &str) -> [u8; 16] {
        let digest = Sha256::digest(format!("{} {purpose}", self.0));
        std::array::from_fn(|at| digest[at])
    }

    fn hex(&self, purpose: &str) -> String {
        format!("0{:016x}", u128::from_be_bytes(self.bytes(purpose)) as u64)
    }

    pub fn uuid(&self, purpose: &str) -> String {
        uuid::Builder::from_random_bytes(self.bytes(purpose))
            .into_uuid()
            .to_string()
    }
}

pub fn complete(schema: &Schema, planned: &Value, seed: &Seed) -> Value {
    let kind = kinds::find(&schema.type_name);
    let mut object = planned.clone();
    if &*schema.type_name == "terraform_data" && !object.field("output").is_known() {
        object = object.with("output", object.field("input"));
    }
    for (name, template) in kind.map_or(&[][..], |kind| kind.computed) {
        // An id or ARN that is made from a name follows a rename.
        let follows = matches!(*name, "id" | "arn") && template.ends_with("{name}");
        if let Some(left) = object
            .get(name)
            .filter(|value| follows || !value.is_known())
        {
            object = object.with(
                name,
                typed(&expand(template, &object, seed, name), &left.ty()),
            );
        }
    }
    Filler {
        type_name: &schema.type_name,
        kind,
        seed,
        read_back: kind.is_some() && schema.legacy,
    }
    .block(&schema.block, &object)
}

/// A template for a collection is its JSON.
pub fn typed(text: &str, ty: &Type) -> Value {
    fn padded(value: &Value, ty: &Type) -> Value {
        match (ty, ty.element()) {
            (Type::Object(types), _) => Value::object(
                types
                    .iter()
                    .map(|(name, ty)| {
                        (
                            name.clone(),
                            value.get(name).cloned().unwrap_or_else(|| zero(ty)),
                        )
                    })
                    .collect(),
            ),
            (_, Some(element)) => value.map_members(|_, member| padded(member, element)),
            _ => value.clone(),
        }
    }
    let parsed = ty.element().and_then(|_| serde_json::from_str(text).ok());
    let value = parsed.map_or_else(|| text.into(), |json| padded(&Value::from_json(&json), ty));
    convert(&value, ty).unwrap_or_else(|_| zero(ty))
}

/// In a template, `{name}` is an attribute, `{block.name}` one of a first block, and `{name/}`
/// what follows an attribute's last slash. The other words are made up here.
pub fn expand(template: &str, object: &Value, seed: &Seed, purpose: &str) -> String {
    let attribute = |path: &str| {
        let first = |value: Value| {
            value
                .items()
                .and_then(<[Value]>::first)
                .cloned()
                .unwrap_or(value)
        };
        let found = path
            .split('.')
            .fold(object.clone(), |value, name| first(value).field(name));
        convert(&found, &Type::String)
            .ok()
            .and_then(|text| text.as_str().map(str::to_owned))
            .unwrap_or_default()
    };
    let word = |word: &str| match word {
        "hex" => seed.hex(purpose),
        "uuid" => seed.uuid(purpose),
        "ip" => format!(
            "10.0.{}.{}",
            seed.bytes(purpose)[0] % 4,
            4 + seed.bytes(purpose)[1] % 250
        ),
        "account" => ACCOUNT.into(),
        "subscription" => SUBSCRIPTION.into(),
        "group" => format!(
            "/subscriptions/{SUBSCRIPTION}/resourceGroups/{}/providers",
            attribute("resource_group_name")
        ),
        _ => match word.strip_suffix('/') {
            Some(path) => attribute(path)
                .rsplit('/')
                .next()
                .unwrap_or_default()
                .into(),
            None => attribute(word),
        },
    };
    let mut pieces = template.split('{');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        match piece.split_once('}').filter(|_| !piece.starts_with('"')) {
            Some((name, rest)) => text + &word(name) + rest,
            None => text + "{" + piece,
        }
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
            let is_setting = attribute.is_some_and(|attribute| attribute.optional)
                && !matches!(name, "id" | "name");
            let is_read = self.read_back
                && is_setting
                && !self.kind.is_some_and(|kind| kind.unread.contains(&name));
            match schema.blocks.get(name) {
                Some(nested) if member.is_known() => {
                    nested.map(member, |_, block| self.block(&nested.block, block))
                }
                _ if member.is_null() && is_read => zero(&member.ty()),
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
