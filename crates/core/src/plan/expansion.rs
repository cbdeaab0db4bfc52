//! Evaluates `count`, `for_each` or `enabled` to the keys of a block's instances.

use crate::address::Key;
use crate::config::Repetition;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::limits;
use crate::syntax::Expr;
use crate::value::Fields;
use crate::value::{Data, Name, Type, Value, convert};

#[derive(Clone, Debug)]
pub enum Expansion {
    Single,
    /// No instances, because of `enabled = false`.
    Disabled,
    Count(usize),
    ForEach(Fields),
}

/// What `count.index` and `each` stand for in one instance.
#[derive(Clone, Debug, Default)]
pub enum Each {
    #[default]
    Single,
    Count(Value),
    Keyed {
        key: Value,
        value: Value,
    },
}

pub type Instances = Vec<(Key, Each)>;

impl Each {
    /// For checking a block before its instances are known.
    pub fn unknown(repetition: &Repetition) -> Self {
        match repetition {
            Repetition::Single | Repetition::Enabled(_) => Self::Single,
            Repetition::Count(_) => Self::Count(Value::unknown(Type::Number)),
            Repetition::ForEach(_) => Self::Keyed {
                key: Value::unknown(Type::String),
                value: Value::unknown(Type::Dynamic),
            },
        }
    }
}

impl Expansion {
    /// None if the instances are known only after apply.
    pub fn of(
        repetition: &Repetition,
        evaluate: impl FnOnce(&Expr) -> Result<Value>,
    ) -> Result<Option<Self>> {
        match repetition {
            Repetition::Single => Ok(Some(Self::Single)),
            Repetition::Enabled(expr) => enabled(&evaluate(expr)?, expr.span),
            Repetition::Count(expr) => Ok(count(&evaluate(expr)?, expr.span)?.map(Self::Count)),
            Repetition::ForEach(expr) => {
                Ok(for_each(&evaluate(expr)?, expr.span)?.map(Self::ForEach))
            }
        }
    }

    pub fn instances(&self) -> Instances {
        match self {
            Self::Single => vec![(Key::None, Each::Single)],
            Self::Disabled => Vec::new(),
            Self::Count(count) => (0..*count)
                .map(|index| (Key::Index(index), Each::Count(index.into())))
                .collect(),
            Self::ForEach(members) => {
                let instance = |(name, value): (&Name, &Value)| {
                    let (key, value) = (name.clone().into(), value.clone());
                    (Key::Name(name.clone()), Each::Keyed { key, value })
                };
                members.iter().map(instance).collect()
            }
        }
    }

    pub fn has(&self, key: &Key) -> bool {
        match (self, key) {
            (Self::Single, Key::None) => true,
            (Self::Count(count), Key::Index(index)) => index < count,
            (Self::ForEach(members), Key::Name(name)) => members.contains_key(name),
            _ => false,
        }
    }

    /// What a reference to the whole block reads, given its instances in order.
    pub fn collect(&self, mut instances: Vec<Value>) -> Value {
        match self {
            Self::Single => instances.pop().unwrap_or(Value::unknown(Type::Dynamic)),
            Self::Disabled => Value::NULL,
            Self::Count(_) => Value::tuple(instances),
            Self::ForEach(members) => {
                Value::object(members.keys().cloned().zip(instances).collect())
            }
        }
    }
}

/// The error for a block whose instances are known only after apply.
pub fn unknown_instances(repetition: &Repetition) -> Diagnostic {
    let span = repetition.expression().map(|expr| expr.span);
    match repetition {
        Repetition::Count(_) => Diagnostic::error(span, "Invalid count argument")
            .detail("This number is known only after apply, but a plan must list every instance.")
            .hint(
                "Count something that is written in the configuration, such as the list that the \
                 other resource is made from.",
            ),
        Repetition::Enabled(_) => Diagnostic::error(span, "Invalid enabled argument")
            .detail("This is known only after apply, but a plan must list every instance."),
        _ => Diagnostic::error(span, "Invalid for_each argument")
            .detail(
                "These keys are known only after apply, but a plan must give every instance its \
                 address.",
            )
            .hint(
                "Use a map whose keys are written in the configuration. Its values may be unknown.",
            ),
    }
}

fn enabled(value: &Value, span: Span) -> Result<Option<Expansion>> {
    let invalid = |detail| Err(Diagnostic::error(span, "Invalid enabled argument").detail(detail));
    if value.has_ephemeral() || value.is_sensitive() {
        return invalid("This value is secret, and a plan shows whether the object exists.");
    }
    match convert(value, &Type::Bool).as_ref().map(Value::data) {
        Ok(Data::Unknown(_)) => Ok(None),
        Ok(Data::Bool(true)) => Ok(Some(Expansion::Single)),
        Ok(Data::Bool(false)) => Ok(Some(Expansion::Disabled)),
        _ => invalid("enabled must be true or false."),
    }
}

fn count(value: &Value, span: Span) -> Result<Option<usize>> {
    let invalid = |detail: String| Diagnostic::error(span, "Invalid count argument").detail(detail);
    if value.has_ephemeral() {
        return Err(invalid(
            "This value is ephemeral, and a plan stores how many instances there are.".into(),
        ));
    }
    let number = convert(value, &Type::Number).map_err(|_| {
        let hint = if value.ty() == Type::Bool {
            "To switch a block on and off, write condition ? 1 : 0."
        } else {
            "To count a collection, write length(...)."
        };
        Diagnostic::error(span, "Incorrect value type")
            .detail(format!("count is a number, and this is a {}.", value.ty()))
            .hint(hint)
    })?;
    match number.data() {
        Data::Unknown(_) => Ok(None),
        Data::Number(number) if *number > (limits::INSTANCES as i64).into() => Err(too_many(span)),
        Data::Number(number) => match number
            .to_i64()
            .and_then(|whole| usize::try_from(whole).ok())
        {
            Some(count) => Ok(Some(count)),
            None => Err(invalid("count must be a whole number, 0 or more.".into())),
        },
        _ => Err(invalid("count cannot be null.".into()).hint("For no instances, use 0.")),
    }
}

pub fn too_many(span: Span) -> Diagnostic {
    Diagnostic::error(span, "Too many instances").detail(format!(
        "This would make more than {} instances in all, which is the limit here.",
        limits::INSTANCES
    ))
}

fn for_each(value: &Value, span: Span) -> Result<Option<Fields>> {
    let invalid =
        |detail: String| Diagnostic::error(span, "Invalid for_each argument").detail(detail);
    let invalid_set =
        |detail: String| Diagnostic::error(span, "Invalid for_each set argument").detail(detail);
    if value.is_ephemeral() {
        return Err(invalid(
            "This value is ephemeral, and its keys would be stored in addresses.".into(),
        )
        .hint("Use a map whose keys are not ephemeral. Its values may be."));
    }
    if value.is_sensitive() {
        return Err(invalid(
            "This value is sensitive, and its keys would show in addresses.".into(),
        )
        .hint("If only its values are secret, iterate over nonsensitive(toset(keys(...)))."));
    }
    match (value.data(), value.ty()) {
        (Data::Null(_), _) => Err(invalid("for_each cannot be null.".into())
            .hint("For no instances, use {} or toset([]).")),
        (_, Type::List(_) | Type::Tuple(_)) => Err(invalid(
            "A list has positions, and for_each needs names.".into(),
        )
        .hint(
            "Wrap a list of strings in toset(...), or build a map: { for item in list : item.name \
             => item }.",
        )),
        (_, ty) if ty.is_primitive() => Err(invalid(format!(
            "for_each takes a map or a set of strings, and this is a {ty}."
        ))),
        (Data::Map(fields) | Data::Object(fields), _) => {
            let members = fields
                .iter()
                .map(|(key, member)| (key.clone(), member.clone().with_marks(value.marks())));
            Ok(Some(members.collect()))
        }
        (Data::Set(members), Type::Set(element)) if value.is_wholly_known() => {
            if !members.is_empty() && *element != Type::String {
                return Err(invalid_set(format!(
                    "The members of a set become keys, so they must be strings. This is a set of \
                     {element}."
                ))
                .hint(
                    "Convert them, as in toset([for item in items : tostring(item)]), or build a \
                     map.",
                ));
            }
            let keyed = members
                .iter()
                .map(|member| Some((member.as_str()?.into(), member.clone())));
            keyed.collect::<Option<_>>().map(Some).ok_or_else(|| {
                invalid_set("This set holds null, which cannot be a key.".into())
                    .hint("Drop it with compact(...).")
            })
        }
        _ => Ok(None),
    }
}
