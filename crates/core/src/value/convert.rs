//! Converting a value to a type, as Terraform does for arguments and variables.

use super::Fields;
use super::{Data, Marks, Number, Path, PathStep, Type, Unknown, Value, unify};
use std::fmt;

/// Displays as a sentence fragment, such as `element 1: a number is required`. It never quotes
/// a value, nor a key of a marked one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConversionError {
    pub path: Path,
    pub problem: String,
    hides_keys: bool,
}

const MIXED: &str = "all elements must have the same type";

type Converted<T> = Result<T, ConversionError>;

impl ConversionError {
    fn new(problem: impl Into<String>) -> Self {
        Self {
            path: Path::default(),
            problem: problem.into(),
            hides_keys: false,
        }
    }

    fn required(wanted: &Type, found: &Type) -> Self {
        Self::new(format!(
            "{} is required, but this is {}",
            wanted.with_article(),
            found.with_article()
        ))
    }

    fn missing(name: &str) -> Self {
        Self::new(format!("attribute {name:?} is required"))
    }

    fn mixed() -> Self {
        Self::new(MIXED)
    }

    /// Leaves a map's keys out if `secret`, since they are part of the value. The names of
    /// attributes come from the type.
    pub fn hiding_keys_if(mut self, secret: bool) -> Self {
        self.hides_keys |= secret;
        self
    }

    fn inside(mut self, step: PathStep) -> Self {
        self.path.0.insert(0, step);
        self
    }
}

impl fmt::Display for ConversionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for step in &self.path.0 {
            match step {
                PathStep::Attribute(name) => write!(f, "attribute {name:?}: ")?,
                PathStep::Key(_) if self.hides_keys => f.write_str("one of its elements: ")?,
                PathStep::Key(key) => write!(f, "element {key:?}: ")?,
                PathStep::Index(index) => write!(f, "element {index}: ")?,
            }
        }
        f.write_str(&self.problem)
    }
}

/// Keeps marks. Wherever the type says `Dynamic`, the value decides.
pub fn convert(value: &Value, to: &Type) -> Converted<Value> {
    let converted = match (value.data(), to) {
        (_, Type::Dynamic) => return Ok(value.clone()),
        _ if value.ty() == *to => return Ok(value.clone()),
        (Data::Null(from), _) => converted_type(from, to).map(Value::null),
        (Data::Unknown(unknown), _) => convert_unknown(unknown, to),
        (Data::Number(number), Type::String) => Ok(number.to_string().into()),
        (Data::Bool(flag), Type::String) => Ok(flag.to_string().into()),
        (Data::String(text), Type::Number) => Number::parse(text)
            .map(Value::from)
            .ok_or_else(|| ConversionError::new("a number is required")),
        (Data::String(text), Type::Bool) => match &**text {
            "true" | "1" => Ok(true.into()),
            "false" | "0" => Ok(false.into()),
            _ => Err(ConversionError::new("a bool is required: true or false")),
        },
        (Data::List(items) | Data::Set(items) | Data::Tuple(items), _) => {
            convert_items(value, items, to)
        }
        (Data::Map(fields) | Data::Object(fields), _) => convert_fields(value, fields, to),
        _ => Err(ConversionError::required(to, &value.ty())),
    };
    match converted {
        Ok(converted) => Ok(converted.with_marks(value.marks())),
        // Whether the members have a type in common is not known until all their types are.
        Err(error) if error.problem == MIXED && value.has_undecided_type() => {
            Ok(Value::unknown(to.clone()).with_marks(value.marks_deep()))
        }
        Err(error) => Err(error.hiding_keys_if(value.marks() != Marks::NONE)),
    }
}

fn convert_unknown(unknown: &Unknown, to: &Type) -> Converted<Value> {
    let ty = converted_type(&unknown.ty, to)?;
    let (mut least, most) = match &unknown.ty {
        _ if ty.element().is_none() => (None, None),
        Type::Tuple(items) => (Some(items.len().into()), Some(items.len().into())),
        Type::Object(fields) => (Some(fields.len().into()), Some(fields.len().into())),
        _ => (unknown.least.clone(), unknown.most.clone()),
    };
    if matches!(ty, Type::Set(_)) {
        least = least.map(|least: Number| least.min(1_i64.into()));
    }
    Ok(Unknown {
        not_null: unknown.not_null,
        least,
        most,
        ..Unknown::of(ty)
    }
    .into())
}

fn convert_items(value: &Value, items: &[Value], to: &Type) -> Converted<Value> {
    let from = value.ty();
    let one = |at: usize, ty: &Type| {
        convert(&items[at], ty).map_err(|error| error.inside(PathStep::Index(at)))
    };
    match (&from, to) {
        (Type::Tuple(_), Type::Tuple(types)) if types.len() == items.len() => {
            let items = types.iter().enumerate().map(|(at, ty)| one(at, ty));
            Ok(Value::tuple(items.collect::<Converted<_>>()?))
        }
        (_, Type::List(_)) if !value.has_known_length() => {
            converted_type(&from, to).map(Value::unknown)
        }
        (_, Type::List(wanted) | Type::Set(wanted)) => {
            let wanted = element_type(&from, wanted)?;
            let items = (0..items.len()).map(|at| one(at, &wanted));
            let (element, items) = alike(wanted.clone(), items.collect::<Converted<_>>()?)?;
            Ok(match to {
                Type::List(_) => Value::list(element, items),
                _ => Value::set(element, items),
            })
        }
        _ => Err(mismatch(&from, to)),
    }
}

fn convert_fields(value: &Value, fields: &Fields, to: &Type) -> Converted<Value> {
    match to {
        Type::Map(wanted) => {
            let from = value.ty();
            let wanted = match element_type(&from, wanted)? {
                // In a map, unlike a list, a member with no type takes that of those beside it.
                Type::Dynamic => {
                    let mut decided = from.member_types();
                    decided.retain(|ty| *ty != Type::Dynamic);
                    unify(&decided).unwrap_or(Type::Dynamic)
                }
                decided => decided,
            };
            let members = fields.iter().map(|(key, field)| {
                convert(field, &wanted).map_err(|error| error.inside(PathStep::Key(key.clone())))
            });
            let (element, members) = alike(wanted.clone(), members.collect::<Converted<_>>()?)?;
            let fields = fields.keys().cloned().zip(members);
            Ok(Value::map(element, fields.collect()))
        }
        Type::Object(types) => {
            let attributes = types.iter().map(|(name, ty)| {
                let field = fields
                    .get(name)
                    .ok_or_else(|| ConversionError::missing(name))?;
                let field = convert(field, ty)
                    .map_err(|error| error.inside(PathStep::Attribute(name.clone())))?;
                Ok((name.clone(), field))
            });
            Ok(Value::object(attributes.collect::<Converted<_>>()?))
        }
        _ => Err(mismatch(&value.ty(), to)),
    }
}

/// What to convert each member of a `from` to.
fn element_type(from: &Type, wanted: &Type) -> Converted<Type> {
    match from.element() {
        Some(element) => converted_type(element, wanted),
        None if *wanted == Type::Dynamic => common_type(&from.member_types()),
        None => Ok(wanted.clone()),
    }
}

fn common_type(types: &[Type]) -> Converted<Type> {
    if types.is_empty() {
        return Ok(Type::Dynamic);
    }
    unify(types).ok_or_else(ConversionError::mixed)
}

/// Brings members that were each converted to `wanted` to one and the same type.
fn alike(wanted: Type, members: Vec<Value>) -> Converted<(Type, Vec<Value>)> {
    if members.is_empty() || !wanted.has_dynamic() {
        return Ok((wanted, members));
    }
    let types: Vec<Type> = members.iter().map(Value::ty).collect();
    let common = unify(&types).ok_or_else(ConversionError::mixed)?;
    let members = members.iter().map(|member| convert(member, &common));
    // The attributes of the common type are named by the value, so their error is not passed on.
    let members: Vec<Value> = members
        .collect::<Converted<_>>()
        .map_err(|_| ConversionError::mixed())?;
    let element = members[0].ty();
    if members.iter().all(|member| member.ty() == element) {
        Ok((element, members))
    } else {
        Err(ConversionError::mixed())
    }
}

fn mismatch(from: &Type, to: &Type) -> ConversionError {
    match (from, to) {
        (Type::Tuple(_), Type::Tuple(types)) => {
            ConversionError::new(format!("a tuple of length {} is required", types.len()))
        }
        _ => ConversionError::required(to, from),
    }
}

/// The type that a value of type `from` would have once converted, if any such value could be.
pub fn converted_type(from: &Type, to: &Type) -> Converted<Type> {
    let element = |wanted: &Type| {
        let wanted = element_type(from, wanted)?;
        if from.element().is_some() {
            return Ok(wanted);
        }
        let members = from.member_types();
        let members = members.iter().map(|ty| converted_type(ty, &wanted));
        let members: Vec<Type> = members.collect::<Converted<_>>()?;
        Ok(unify(&members).unwrap_or(wanted))
    };
    match (from, to) {
        (_, Type::Dynamic) => Ok(from.clone()),
        (Type::Dynamic, _)
        | (Type::Bool | Type::Number, Type::String)
        | (Type::String, Type::Bool | Type::Number) => Ok(to.clone()),
        _ if from == to => Ok(to.clone()),
        (Type::List(_) | Type::Set(_) | Type::Tuple(_), Type::List(wanted)) => {
            element(wanted).map(Type::list)
        }
        (Type::List(_) | Type::Set(_) | Type::Tuple(_), Type::Set(wanted)) => {
            element(wanted).map(Type::set)
        }
        (Type::Map(_) | Type::Object(_), Type::Map(wanted)) => element(wanted).map(Type::map),
        (Type::Tuple(have), Type::Tuple(wanted)) if have.len() == wanted.len() => {
            let items = have.iter().zip(wanted.iter()).enumerate();
            let items = items.map(|(at, (have, wanted))| {
                converted_type(have, wanted).map_err(|error| error.inside(PathStep::Index(at)))
            });
            Ok(Type::Tuple(items.collect::<Converted<_>>()?))
        }
        (Type::Map(_) | Type::Object(_), Type::Object(wanted)) => {
            let attributes = wanted.iter().map(|(name, wanted)| {
                let have = from
                    .attribute(name)
                    .ok_or_else(|| ConversionError::missing(name))?;
                let ty = converted_type(have, wanted)
                    .map_err(|error| error.inside(PathStep::Attribute(name.clone())))?;
                Ok((name.clone(), ty))
            });
            Ok(Type::object(attributes.collect::<Converted<Vec<_>>>()?))
        }
        _ => Err(mismatch(from, to)),
    }
}
