//! Fills in attributes from templates such as `arn:aws:iam::{account}:role/{name}`.
//!
//! | placeholder | becomes |
//! |---|---|
//! | `{name}`, `{block.name}` | an attribute of the object, or of the first of its nested blocks |
//! | `{name/}` | what follows the attribute's last slash |
//! | `{name-}` | the attribute with dashes for its dots |
//! | `{hex}`, `{HEX}`, `{uuid}`, `{ip}` | a value that is made up from the seed |
//! | `{account}` and the like | one of the profile's own `placeholders` |

use crate::provider::{Profile, Templates, zero};
use crate::value::{PathStep, Seed, Type, Value, convert};

/// Gives each attribute the value of its template, in order. `should_fill` is asked first, with
/// the attribute's dotted path, its template and its present value.
pub fn fill(
    object: &Value,
    templates: Templates,
    profile: &Profile,
    seed: &Seed,
    should_fill: &dyn Fn(&str, &str, &Value) -> bool,
) -> Value {
    templates
        .iter()
        .fold(object.clone(), |object, (dotted, template)| {
            let steps = dotted
                .split('.')
                .flat_map(|name| [PathStep::Index(0), PathStep::Attribute(name.into())]);
            object.replaced(&steps.skip(1).collect::<Vec<_>>(), &|current| {
                if should_fill(dotted, template, current) {
                    typed(
                        &expand(template, &object, profile, seed, dotted),
                        &current.ty(),
                    )
                } else {
                    current.clone()
                }
            })
        })
}

/// A template for a collection is its JSON.
fn typed(text: &str, ty: &Type) -> Value {
    fn padded(value: &Value, ty: &Type) -> Value {
        match (ty, ty.element()) {
            (Type::Object(types), _) => {
                let field = |name: &str, ty| value.get(name).cloned().unwrap_or_else(|| zero(ty));
                let fields = types
                    .iter()
                    .map(|(name, ty)| (name.clone(), field(name, ty)));
                Value::object(fields.collect())
            }
            (_, Some(element)) => value.map_members(|_, member| padded(member, element)),
            _ => value.clone(),
        }
    }
    let parsed = ty.element().and_then(|_| serde_json::from_str(text).ok());
    let value = parsed.map_or_else(|| text.into(), |json| padded(&Value::from_json(&json), ty));
    convert(&value, ty).unwrap_or_else(|_| zero(ty))
}

/// `purpose` makes the made-up values of one attribute differ from those of another.
fn expand(template: &str, object: &Value, profile: &Profile, seed: &Seed, purpose: &str) -> String {
    let attribute = |path: &str| {
        let first = |value: Value| value.member(&PathStep::Index(0)).cloned().unwrap_or(value);
        let found = path
            .split('.')
            .fold(object.clone(), |value, name| first(value).field(name));
        let text = convert(&found, &Type::String).unwrap_or(Value::NULL);
        text.as_str().unwrap_or_default().to_owned()
    };
    let word = |word: &str| match word {
        "hex" => seed.hex(purpose),
        "HEX" => seed.hex(purpose).to_uppercase(),
        "uuid" => seed.uuid(purpose),
        "ip" => format!(
            "10.0.{}.{}",
            seed.number(purpose) % 4,
            4 + seed.number(purpose) / 4 % 250
        ),
        _ if let Some((_, text)) = profile.placeholders.iter().find(|it| it.0 == word) => {
            expand(text, object, profile, seed, purpose)
        }
        _ if let Some(path) = word.strip_suffix('-') => attribute(path).replace('.', "-"),
        _ if let Some(path) = word.strip_suffix('/') => {
            let text = attribute(path);
            text.rsplit('/').next().unwrap_or_default().into()
        }
        _ => attribute(word),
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
