//! Terraform's types.

use super::Name;
use crate::collections::SortedMap;
use std::fmt;
use std::rc::Rc;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Type {
    /// Not decided yet: the type of a bare `null`, and `any` in a constraint.
    #[default]
    Dynamic,
    Bool,
    Number,
    String,
    List(Rc<Type>),
    Set(Rc<Type>),
    Map(Rc<Type>),
    Tuple(Rc<[Type]>),
    Object(Rc<SortedMap<Name, Type>>),
}

impl Type {
    pub fn list(element: Type) -> Type {
        Type::List(Rc::new(element))
    }

    pub fn set(element: Type) -> Type {
        Type::Set(Rc::new(element))
    }

    pub fn map(element: Type) -> Type {
        Type::Map(Rc::new(element))
    }

    pub fn object(attributes: impl IntoIterator<Item = (Name, Type)>) -> Type {
        Type::Object(Rc::new(attributes.into_iter().collect()))
    }

    pub fn is_primitive(&self) -> bool {
        matches!(self, Type::Bool | Type::Number | Type::String)
    }

    /// Whether it is a list, a set or a tuple.
    pub fn is_sequence(&self) -> bool {
        matches!(self, Type::List(_) | Type::Set(_) | Type::Tuple(_))
    }

    /// The element type of a list, set or map.
    pub fn element(&self) -> Option<&Type> {
        match self {
            Type::List(element) | Type::Set(element) | Type::Map(element) => Some(element),
            _ => None,
        }
    }

    /// The type of an object's attribute, or of any element of a map.
    pub fn attribute(&self, name: &str) -> Option<&Type> {
        match self {
            Type::Map(element) => Some(element),
            Type::Object(attributes) => attributes.get(name),
            _ => None,
        }
    }

    /// The types of a tuple's or object's members, or else the one element type.
    pub fn member_types(&self) -> Vec<Type> {
        match self {
            Type::Tuple(items) => items.to_vec(),
            Type::Object(attributes) => attributes.values().cloned().collect(),
            other => other.element().into_iter().cloned().collect(),
        }
    }

    /// For sentences: "a list of string", "an object".
    pub fn with_article(&self) -> String {
        match self {
            Type::Dynamic => "a value of any type".to_owned(),
            Type::Object(_) => "an object".to_owned(),
            other => format!("a {other}"),
        }
    }

    pub fn has_dynamic(&self) -> bool {
        match self {
            Type::Dynamic => true,
            Type::Tuple(items) => items.iter().any(Type::has_dynamic),
            Type::Object(attributes) => attributes.values().any(Type::has_dynamic),
            other => other.element().is_some_and(Type::has_dynamic),
        }
    }
}

/// For sentences: "list of string".
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::Dynamic => f.write_str("dynamic"),
            Type::Bool => f.write_str("bool"),
            Type::Number => f.write_str("number"),
            Type::String => f.write_str("string"),
            Type::List(element) => write!(f, "list of {element}"),
            Type::Set(element) => write!(f, "set of {element}"),
            Type::Map(element) => write!(f, "map of {element}"),
            Type::Tuple(_) => f.write_str("tuple"),
            Type::Object(_) => f.write_str("object"),
        }
    }
}
