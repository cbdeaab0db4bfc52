//! The functions of Terraform's built-in provider, which convert between values and HCL text.

use super::templates::inside;
use super::{Arguments, Function, Kind, Param};
use crate::address::Quoted;
use crate::diagnostic::Result;
use crate::syntax::{is_name, parse_body};
use crate::value::{Data, Fields, Value};

pub const FUNCTIONS: &[Function] = &[
    Function::new(
        "provider::terraform::encode_expr",
        &[Param::any("value")],
        Kind::String,
        |args| Ok(expression(&args[0], 0).into()),
    ),
    Function::new(
        "provider::terraform::encode_tfvars",
        &[Param::any("variables")],
        Kind::String,
        encode_tfvars,
    ),
    Function::new(
        "provider::terraform::decode_tfvars",
        &[Param::string("text")],
        Kind::Any,
        decode_tfvars,
    ),
];

fn decode_tfvars(args: &Arguments) -> Result<Value> {
    let text = args.string(0);
    args.charge(text.len() as u64)?;
    let body = parse_body(args.span.file, text).map_err(|error| inside(args, text, error))?;
    if !body.blocks.is_empty() {
        return Err(args.failed_at(0, "it must hold only name = value lines, and no blocks"));
    }
    let fields = body.arguments.iter().map(|argument| {
        let value = args
            .context
            .constant(&argument.value)
            .map_err(|error| inside(args, text, error))?;
        Ok((argument.name.clone(), value))
    });
    Ok(Value::object(fields.collect::<Result<_>>()?))
}

fn encode_tfvars(args: &Arguments) -> Result<Value> {
    let fields = args[0]
        .fields()
        .ok_or_else(|| args.invalid(0, args.needs(0, "an object")))?;
    match fields.keys().find(|name| !is_name(name)) {
        Some(name) => Err(args.invalid(
            0,
            format!("{} cannot be the name of a variable", args.show(name)),
        )),
        None => Ok(assignments(fields, 0).into()),
    }
}

/// Source text for a value, laid out as `terraform fmt` would.
fn expression(value: &Value, indent: usize) -> String {
    match (value.data(), value.items(), value.fields()) {
        (Data::String(text), ..) => Quoted(text).to_string(),
        (_, Some(items), _) => {
            let items: Vec<String> = items.iter().map(|item| expression(item, indent)).collect();
            format!("[{}]", items.join(", "))
        }
        (_, _, Some(fields)) if !fields.is_empty() => {
            format!("{{\n{}{:indent$}}}", assignments(fields, indent + 2), "")
        }
        _ => value.to_json_text(),
    }
}

/// The equals signs of neighbouring one-line assignments line up.
fn assignments(fields: &Fields, indent: usize) -> String {
    let lines = fields.iter().map(|(name, field)| {
        let key = if is_name(name) {
            name.to_string()
        } else {
            Quoted(name).to_string()
        };
        (key, expression(field, indent))
    });
    let lines: Vec<(String, String)> = lines.collect();
    let mut text = String::new();
    for run in lines.chunk_by(|(_, a), (_, b)| !a.contains('\n') && !b.contains('\n')) {
        let width = run
            .iter()
            .map(|(key, _)| key.chars().count())
            .max()
            .unwrap_or(0);
        for (key, value) in run {
            let padding = " ".repeat(width - key.chars().count());
            text.extend([&" ".repeat(indent), key, &padding, " = ", value, "\n"]);
        }
    }
    text
}
