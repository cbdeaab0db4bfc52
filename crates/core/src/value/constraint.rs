//! The `type` of a variable: a type whose objects may have optional attributes.

use super::{ConversionError, Data, Name, Type, Value, convert};
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Constraint {
    ty: Type,
    optionals: Optionals,
}

/// Where the optional attributes are.
#[derive(Clone, Debug)]
enum Optionals {
    Nowhere,
    Element(Box<Constraint>),
    Items(Vec<Constraint>),
    /// An optional attribute has a default, which may be null.
    Attributes(BTreeMap<Name, (Constraint, Option<Value>)>),
}

impl From<Type> for Constraint {
    fn from(ty: Type) -> Self {
        Self {
            ty,
            optionals: Optionals::Nowhere,
        }
    }
}

impl Constraint {
    /// `kind` is `Type::list`, `Type::set` or `Type::map`.
    pub fn collection(kind: fn(Type) -> Type, element: Constraint) -> Self {
        let ty = kind(element.ty());
        match element.optionals {
            Optionals::Nowhere => ty.into(),
            _ => Self {
                ty,
                optionals: Optionals::Element(Box::new(element)),
            },
        }
    }

    pub fn tuple(items: Vec<Constraint>) -> Self {
        Self {
            ty: Type::Tuple(items.iter().map(Constraint::ty).collect()),
            optionals: Optionals::Items(items),
        }
    }

    /// An attribute is optional if it has a default, which may be null.
    pub fn object(attributes: BTreeMap<Name, (Constraint, Option<Value>)>) -> Self {
        let types = attributes.iter();
        Self {
            ty: Type::object(types.map(|(name, (inner, _))| (name.clone(), inner.ty()))),
            optionals: Optionals::Attributes(attributes),
        }
    }

    pub fn ty(&self) -> Type {
        self.ty.clone()
    }

    /// Fills in defaults, then converts.
    pub fn apply(&self, value: &Value) -> Result<Value, ConversionError> {
        convert(&self.fill(value), &self.ty)
    }

    /// Collections become tuples and objects here, since defaults may make their members differ.
    fn fill(&self, value: &Value) -> Value {
        let filled = match (&self.optionals, value.data(), value.items(), value.fields()) {
            (Optionals::Nowhere, ..) => return value.clone(),
            (_, Data::Null(ty), ..) => Value::null(self.widen(ty)),
            (_, Data::Unknown(unknown), ..) if unknown.not_null => {
                Value::unknown_not_null(self.widen(&unknown.ty))
            }
            (_, Data::Unknown(unknown), ..) => Value::unknown(self.widen(&unknown.ty)),
            (Optionals::Element(element), _, Some(items), _) => {
                Value::tuple(items.iter().map(|item| element.fill(item)).collect())
            }
            (Optionals::Element(element), _, _, Some(fields)) => {
                let fields = fields
                    .iter()
                    .map(|(key, field)| (key.clone(), element.fill(field)));
                Value::object(fields.collect())
            }
            (Optionals::Items(inner), Data::Tuple(items), ..) if inner.len() == items.len() => {
                let items = inner.iter().zip(items.iter());
                Value::tuple(items.map(|(inner, item)| inner.fill(item)).collect())
            }
            (Optionals::Attributes(attributes), _, _, Some(fields)) => {
                let fields = attributes.iter().filter_map(|(name, (inner, default))| {
                    let field = match (fields.get(name), default) {
                        (Some(given), Some(default)) if given.is_null() && !default.is_null() => {
                            default
                        }
                        (given, default) => given.or(default.as_ref())?,
                    };
                    Some((name.clone(), inner.fill(field)))
                });
                Value::object(fields.collect())
            }
            _ => return value.clone(),
        };
        filled.with_marks(value.marks())
    }

    /// Adds the optional attributes that a type lacks.
    fn widen(&self, ty: &Type) -> Type {
        match (&self.optionals, ty) {
            (Optionals::Element(inner), Type::List(element)) => Type::list(inner.widen(element)),
            (Optionals::Element(inner), Type::Set(element)) => Type::set(inner.widen(element)),
            (Optionals::Element(inner), Type::Map(element)) => Type::map(inner.widen(element)),
            (Optionals::Element(inner), Type::Tuple(items)) => {
                Type::Tuple(items.iter().map(|item| inner.widen(item)).collect())
            }
            (Optionals::Element(inner), Type::Object(fields)) => Type::object(
                fields
                    .iter()
                    .map(|(key, ty)| (key.clone(), inner.widen(ty))),
            ),
            (Optionals::Items(inner), Type::Tuple(items)) if inner.len() == items.len() => {
                let items = inner.iter().zip(items.iter());
                Type::Tuple(items.map(|(inner, item)| inner.widen(item)).collect())
            }
            (Optionals::Attributes(attributes), Type::Object(have)) => {
                Type::object(attributes.iter().filter_map(|(name, (inner, default))| {
                    let given = have.get(name).map(|ty| inner.widen(ty));
                    let ty = given.or_else(|| default.as_ref().map(|_| inner.ty()))?;
                    Some((name.clone(), ty))
                }))
            }
            (Optionals::Attributes(attributes), Type::Map(element)) => {
                Type::object(attributes.iter().map(|(name, (inner, default))| {
                    let ty = if default.is_some() {
                        inner.ty()
                    } else {
                        inner.widen(element)
                    };
                    (name.clone(), ty)
                }))
            }
            _ => ty.clone(),
        }
    }
}
