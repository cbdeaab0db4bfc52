//! Reads type expressions, such as `list(object({ name = string }))`.

use super::Context;
use crate::diagnostic::{Diagnostic, Result, closest};
use crate::syntax::{Call, Expr, ExprKind};
use crate::value::{Constraint, Data, Type, Value};
use std::collections::BTreeMap;

const KEYWORDS: [&str; 9] = [
    "string", "number", "bool", "any", "list", "set", "map", "object", "tuple",
];

/// A variable, unlike any other place, still accepts a bare `list` or `map`.
pub(super) fn variable_type(context: &Context, expr: &Expr) -> Result<Constraint> {
    match &expr.kind {
        ExprKind::Name(name) if &**name == "list" => Ok(Type::list(Type::Dynamic).into()),
        ExprKind::Name(name) if &**name == "map" => Ok(Type::map(Type::Dynamic).into()),
        ExprKind::Literal(value) if value.as_str().is_some() => Err(Diagnostic::error(
            expr.span,
            "Invalid quoted type constraints",
        )
        .detail("Types were written in quotes only up to Terraform 0.11.")
        .hint("Remove the quotes: string, list(string), map(string).")),
        _ => constraint(context, expr),
    }
}

pub(super) fn constraint(context: &Context, expr: &Expr) -> Result<Constraint> {
    match &expr.kind {
        ExprKind::Name(name) => match &**name {
            "string" => Ok(Type::String.into()),
            "number" => Ok(Type::Number.into()),
            "bool" => Ok(Type::Bool.into()),
            "any" => Ok(Type::Dynamic.into()),
            other => Err(misused(other, expr)),
        },
        ExprKind::Call(call) => constructed(context, call, expr),
        _ => Err(invalid(
            expr,
            "A type is a keyword such as string, or a call such as list(string).",
        )),
    }
}

fn constructed(context: &Context, call: &Call, expr: &Expr) -> Result<Constraint> {
    let collection =
        |kind, element| Ok(Constraint::collection(kind, constraint(context, element)?));
    match (&*call.name, &call.arguments[..]) {
        ("list", [element]) => collection(Type::list as fn(Type) -> Type, element),
        ("set", [element]) => collection(Type::set, element),
        ("map", [element]) => collection(Type::map, element),
        ("tuple", [only]) if let ExprKind::Tuple(items) = &only.kind => {
            let items = items.iter().map(|item| constraint(context, item));
            Ok(Constraint::tuple(items.collect::<Result<_>>()?))
        }
        ("object", [only]) if let ExprKind::Object(pairs) = &only.kind => {
            let mut attributes = BTreeMap::new();
            for (key, ty) in pairs {
                let Some(Data::String(name)) = key.as_literal().map(Value::data) else {
                    return Err(invalid(
                        key,
                        "The keys of an object type are plain attribute names.",
                    ));
                };
                attributes.insert(name.clone(), attribute(context, ty)?);
            }
            Ok(Constraint::object(attributes))
        }
        (name, _) => Err(misused(name, expr)),
    }
}

/// The type of an attribute, with its default if it is optional.
fn attribute(context: &Context, expr: &Expr) -> Result<(Constraint, Option<Value>)> {
    let arguments = match &expr.kind {
        ExprKind::Call(call) if &*call.name == "optional" => &call.arguments[..],
        _ => return Ok((constraint(context, expr)?, None)),
    };
    match arguments {
        [ty] => Ok((constraint(context, ty)?, Some(Value::NULL))),
        [ty, default] => {
            let ty = constraint(context, ty)?;
            let value = ty.apply(&context.constant(default)?).map_err(|error| {
                Diagnostic::error(default.span, "Invalid default value for optional attribute")
                    .detail(format!(
                        "The default does not fit the attribute's type: {error}."
                    ))
            })?;
            Ok((ty, Some(value)))
        }
        _ => Err(invalid(
            expr,
            "optional takes a type, and then perhaps a default.",
        )),
    }
}

fn invalid(expr: &Expr, detail: &str) -> Diagnostic {
    Diagnostic::error(expr.span, "Invalid type specification").detail(detail)
}

fn misused(name: &str, expr: &Expr) -> Diagnostic {
    let (detail, example) = match name {
        "list" | "set" | "map" => ("needs the type of its elements", format!("{name}(string)")),
        "object" => (
            "needs the types of its attributes",
            "object({ name = string })".into(),
        ),
        "tuple" => ("needs a list of types", "tuple([string, number])".into()),
        "optional" => (
            "is only for attributes",
            "object({ name = optional(string) })".into(),
        ),
        "string" | "number" | "bool" | "any" => ("takes no arguments", name.into()),
        "int" | "integer" | "float" => ("is not a type", "number".into()),
        "boolean" => ("is not a type", "bool".into()),
        _ => (
            "is not a type",
            closest(name, KEYWORDS)
                .unwrap_or("string, number or bool")
                .into(),
        ),
    };
    invalid(expr, &format!("{name} {detail}.")).hint(format!("Try {example}."))
}
