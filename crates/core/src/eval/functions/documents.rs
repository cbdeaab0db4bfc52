//! Functions that encode and decode JSON, YAML and CSV.

use super::{Arguments, Function, Kind, Param, yaml_reader, yaml_writer};
use crate::diagnostic::Result;
use crate::eval::template::starting_with;
use crate::limits::NUMBER_DIGITS;
use crate::value::{Name, Number, Type, Unknown, Value, is_too_deep};
use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};
use serde_json::Value as Json;

const TEXT: Param = Param::string("text");
const VALUE: &[Param] = &[Param::any("value").nullable().any_unknown()];

pub const FUNCTIONS: &[Function] = &[
    Function::new("jsonencode", VALUE, Kind::String, jsonencode),
    Function::new("jsondecode", &[TEXT.unknown()], Kind::Any, jsondecode),
    Function::new("yamlencode", VALUE, Kind::String, |args| {
        let known = args[0].is_wholly_known();
        args.charge(args[0].weight() / 8)?;
        Ok(if known {
            yaml_writer::write(&args[0]).into()
        } else {
            Value::unknown(Type::String)
        })
    }),
    Function::new("yamldecode", &[TEXT], Kind::Any, yaml_reader::read),
    Function::new("csvdecode", &[TEXT], Kind::Any, csvdecode),
];

fn has_infinity(value: &Value) -> bool {
    value.as_number().is_some_and(Number::is_infinite) || value.members().any(has_infinity)
}

fn jsonencode(args: &Arguments) -> Result<Value> {
    let value = &args[0];
    if value.is_wholly_known() {
        if has_infinity(value) {
            return Err(args.failed("JSON has no way to write infinity"));
        }
        args.charge(value.weight() / 8)?;
        return Ok(value.to_json_text().into());
    }
    Ok(starting_with(match value.ty() {
        _ if value.as_unknown().is_some_and(|unknown| !unknown.not_null) => "",
        Type::String => "\"",
        Type::Map(_) | Type::Object(_) => "{",
        Type::List(_) | Type::Set(_) | Type::Tuple(_) => "[",
        _ => "",
    }))
}

fn has_huge_number(json: &Json) -> bool {
    match json {
        Json::Number(number) => Number::parse(number.as_str()).is_none(),
        Json::Array(items) => items.iter().any(has_huge_number),
        Json::Object(fields) => fields.values().any(has_huge_number),
        _ => false,
    }
}

fn jsondecode(args: &Arguments) -> Result<Value> {
    if let Some(Unknown { prefix, .. }) = args[0].as_unknown() {
        return Ok(Value::unknown(match prefix.trim_start().chars().next() {
            None | Some('{' | '[' | 'n') => Type::Dynamic,
            Some('"') => Type::String,
            Some('t' | 'f') => Type::Bool,
            Some('-' | '.' | '0'..='9') => Type::Number,
            Some(_) => return Err(args.failed_at(0, "it does not start as JSON does")),
        }));
    }
    args.charge(args.string(0).len() as u64 / 4)?;
    match serde_json::from_str(args.string(0)) {
        Ok(json) if has_huge_number(&json) => Err(args.failed_at(
            0,
            format!("planlab limits a number to {NUMBER_DIGITS} digits"),
        )),
        Ok(json) => Ok(Value::from_json(&json)),
        Err(error) if is_too_deep(&error) => Err(args.context.too_deep(args.span)),
        Err(error) => Err(args.failed_at(0, args.explain("it is not valid JSON", error))),
    }
}

/// `None` if a quote is out of place.
fn csv_records(text: &str) -> Option<Vec<Vec<Name>>> {
    // The empty first line keeps the reader from dropping a byte order mark, which Terraform keeps.
    let text = format!("\n{text}\n").replace("\r\n", "\n");
    let mut reader = ReaderBuilder::new()
        .terminator(Terminator::Any(b'\n'))
        .build();
    let (mut records, mut record) = (Vec::new(), Vec::new());
    let (mut rest, mut buffer) = (text.as_str(), vec![0; text.len()]);
    while let (ReadFieldResult::Field { record_end }, read, length) =
        reader.read_field(rest.as_bytes(), &mut buffer)
    {
        let field = String::from_utf8_lossy(&buffer[..length]);
        let written = rest[..read].trim_matches(['\n', ',']);
        if written.contains('"') && written != format!("\"{}\"", field.replace('"', "\"\"")) {
            return None;
        }
        record.push(field.into());
        if record_end {
            records.push(std::mem::take(&mut record));
        }
        rest = &rest[read..];
    }
    (!rest.contains('"')).then_some(records)
}

fn csvdecode(args: &Arguments) -> Result<Value> {
    args.charge(args.string(0).len() as u64 / 2)?;
    let records = csv_records(args.string(0)).ok_or_else(|| {
        args.failed_at(0, "a quote is out of place")
            .hint("Put the whole field in quotes, and double each quote inside it.")
    })?;
    let (header, records) = records
        .split_first()
        .ok_or_else(|| args.failed_at(0, "it has no header line"))?;
    let row_type = Type::object(header.iter().map(|name| (name.clone(), Type::String)));
    if row_type.member_types().len() < header.len() {
        return Err(args.failed_at(0, "two columns have the same name"));
    }
    let rows = records.iter().enumerate().map(|(at, record)| {
        if record.len() != header.len() {
            return Err(args.failed_at(
                0,
                format!("row {} does not have as many fields as the header", at + 1),
            ));
        }
        let fields = header
            .iter()
            .cloned()
            .zip(record.iter().cloned().map(Value::from));
        Ok(Value::object(fields.collect()))
    });
    Ok(Value::list(row_type, rows.collect::<Result<_>>()?))
}
