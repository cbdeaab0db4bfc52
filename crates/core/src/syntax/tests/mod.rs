mod json;
mod mistakes;
mod valid;

use super::*;
use crate::diagnostic::{FileId, Result, Sources};
use crate::report::Message;
use crate::value::Data;

fn parse<T>(
    text: &str,
    parser: impl Fn(FileId, &str) -> Result<T>,
) -> std::result::Result<T, Box<Message>> {
    let mut sources = Sources::default();
    let file = sources.add("main.tf", text.into());
    parser(file, text).map_err(|error| Box::new(sources.message(&error)))
}

fn joined<T>(all: &[T], show: impl Fn(&T) -> String) -> String {
    all.iter().map(show).collect::<Vec<_>>().join(" ")
}

/// An expression with its structure spelled out.
fn shape(expr: &Expr) -> String {
    match &expr.kind {
        ExprKind::Literal(value) => match value.data() {
            Data::String(text) => format!("{text:?}"),
            Data::Number(number) => number.to_string(),
            Data::Bool(flag) => flag.to_string(),
            _ => "null".into(),
        },
        ExprKind::Template(parts) => format!("<{}>", joined(parts, part)),
        ExprKind::Tuple(items) => format!("[{}]", joined(items, shape)),
        ExprKind::Object(entries) => {
            format!(
                "{{{}}}",
                joined(entries, |(key, value)| format!(
                    "{}={}",
                    shape(key),
                    shape(value)
                ))
            )
        }
        ExprKind::Name(name) => name.to_string(),
        ExprKind::Traversal { base, steps } => format!("{} {}", shape(base), joined(steps, step)),
        ExprKind::Call(call) => format!("{}({})", call.name, joined(&call.arguments, shape)),
        ExprKind::Unary(operator, inner) => format!("{operator:?}({})", shape(inner)),
        ExprKind::Binary(operator, left, right) => {
            format!("{operator:?}({} {})", shape(left), shape(right))
        }
        ExprKind::Conditional {
            condition,
            then,
            otherwise,
        } => {
            format!(
                "if({} {} {})",
                shape(condition),
                shape(then),
                shape(otherwise)
            )
        }
        ExprKind::For(repeat) => format!(
            "for({} {})",
            shape(&repeat.head.collection),
            shape(&repeat.value)
        ),
        ExprKind::Parenthesized(inner) => format!("({})", shape(inner)),
    }
}

fn part(piece: &TemplatePart) -> String {
    match piece {
        TemplatePart::Text(text) => format!("{text:?}"),
        TemplatePart::Interpolation(inner) => shape(inner),
        TemplatePart::If {
            then, otherwise, ..
        } => format!("if({}|{})", joined(then, part), joined(otherwise, part)),
        TemplatePart::For { body, .. } => format!("for({})", joined(body, part)),
    }
}

fn step(one: &Step) -> String {
    match &one.kind {
        StepKind::Attribute(name) => format!(".{name}"),
        StepKind::Index(index) => format!("[{}]", shape(index)),
        StepKind::Splat(steps) => format!("*({})", joined(steps, step)),
    }
}
