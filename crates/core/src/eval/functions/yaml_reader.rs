//! `yamldecode`.

use super::{Arguments, dates, encodings};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::{Name, Number, Type, Value, convert};
use num_bigint::BigInt;
use std::collections::BTreeMap;
use std::str::Chars;
use yaml_rust2::parser::{Event, Parser, Tag};
use yaml_rust2::scanner::TScalarStyle;

pub fn read(args: &Arguments) -> Result<Value> {
    let text = args.string(0);
    args.charge(text.len() as u64 / 2)?;
    let mut reader = Reader {
        args,
        parser: Parser::new_from_str(text.strip_prefix('\u{feff}').unwrap_or(text)),
        anchors: BTreeMap::new(),
    };
    if (reader.next()?, reader.next()?) != (Event::StreamStart, Event::DocumentStart) {
        return Err(reader.error("it is empty"));
    }
    let value = reader.node(0)?.unwrap_or(Value::NULL);
    if (reader.next()?, reader.next()?) != (Event::DocumentEnd, Event::StreamEnd) {
        return Err(reader
            .error("it holds more than one document")
            .hint("Split the text at each --- first."));
    }
    Ok(value)
}

struct Reader<'a> {
    args: &'a Arguments<'a>,
    parser: Parser<Chars<'a>>,
    anchors: BTreeMap<usize, Value>,
}

impl Reader<'_> {
    fn error(&self, problem: &str) -> Diagnostic {
        self.args.failed_at(0, problem)
    }

    fn next(&mut self) -> Result<Event> {
        match self.parser.next_token() {
            Ok((event, _)) => Ok(event),
            Err(error) if error.info().contains("recursion limit") => {
                Err(self.args.context.too_deep(self.args.span))
            }
            Err(error) => {
                // The parser may quote a character after a colon.
                let cause = error.info().split(": `").next().unwrap_or_default();
                let (line, column) = (error.marker().line(), error.marker().col() + 1);
                let cause = format!("{cause} at line {line} column {column}");
                let refusal = self.error(&self.args.explain("it is not valid YAML", cause));
                // Terraform reads lines inside brackets or quotes however they are indented.
                Err(match error.info() {
                    "invalid indentation"
                    | "invalid indentation in quoted scalar"
                    | "invalid indentation in flow construct" => self.args.context.uncatchable(
                        refusal.hint("Indent the line further than the key that it belongs to."),
                    ),
                    _ => refusal,
                })
            }
        }
    }

    /// `None` at the end of the collection that it is in.
    fn node(&mut self, depth: u32) -> Result<Option<Value>> {
        self.args.context.check_depth(depth, self.args.span)?;
        let (value, anchor) = match self.next()? {
            Event::Scalar(text, style, anchor, tag) => {
                let value = scalar(&text, style, tag.as_ref());
                (
                    value.ok_or_else(|| {
                        self.error("a value is .nan, or has a tag that is unknown or does not fit")
                    })?,
                    anchor,
                )
            }
            Event::Alias(anchor) => {
                let value = self.anchors.get(&anchor).cloned();
                (
                    value
                        .ok_or_else(|| self.error("an alias refers to the value that holds it"))?,
                    0,
                )
            }
            Event::SequenceStart(anchor, tag) if is_absent_or(&tag, "seq") => {
                let items = std::iter::from_fn(|| self.node(depth + 1).transpose());
                (Value::tuple(items.collect::<Result<_>>()?), anchor)
            }
            Event::MappingStart(anchor, tag) if is_absent_or(&tag, "map") => {
                (self.mapping(depth + 1)?, anchor)
            }
            Event::SequenceStart(..) | Event::MappingStart(..) => {
                return Err(self.error("a collection has an unknown tag"));
            }
            _ => return Ok(None),
        };
        self.args.reserve(value.weight())?;
        self.args
            .context
            .check_depth(value.depth(), self.args.span)?;
        self.anchors.insert(anchor, value.clone());
        Ok(Some(value))
    }

    fn mapping(&mut self, depth: u32) -> Result<Value> {
        let mut fields: Vec<(Name, Value)> = Vec::new();
        while let Some(key) = self.node(depth)? {
            let value = self.node(depth)?.unwrap_or(Value::NULL);
            let key = convert(&key, &Type::String).unwrap_or(Value::NULL);
            match key
                .as_str()
                .ok_or_else(|| self.error("a key is null or a collection"))?
            {
                "<<" => {
                    let merged = value
                        .fields()
                        .ok_or_else(|| self.error("only a mapping can be merged with <<"))?;
                    self.args
                        .context
                        .charge(merged.len() as u64, self.args.span)?;
                    fields.extend(merged.clone());
                }
                key => fields.push((key.into(), value)),
            }
        }
        Ok(Value::object(fields.into_iter().collect()))
    }
}

fn standard_name(tag: &Tag) -> Option<&str> {
    matches!(&*tag.handle, "!!" | "tag:yaml.org,2002:").then_some(&tag.suffix)
}

fn is_absent_or(tag: &Option<Tag>, name: &str) -> bool {
    tag.as_ref()
        .is_none_or(|tag| standard_name(tag) == Some(name))
}

fn scalar(text: &str, style: TScalarStyle, tag: Option<&Tag>) -> Option<Value> {
    let Some(tag) = tag else {
        return match style {
            TScalarStyle::Plain if matches!(text, ".nan" | ".NaN" | ".NAN") => None,
            TScalarStyle::Plain => Some(plain(text)),
            _ => Some(text.into()),
        };
    };
    let of_type = |ty: Type| Some(plain(text)).filter(|value| value.ty() == ty);
    match standard_name(tag)? {
        "str" => Some(text.into()),
        "binary" => encodings::from_base64(text).map(|bytes| encodings::to_base64(&bytes)),
        "int" | "float" => of_type(Type::Number),
        "bool" => of_type(Type::Bool),
        "null" => Some(Value::NULL),
        "timestamp" => timestamp(text),
        _ => None,
    }
}

fn plain(text: &str) -> Value {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::NULL,
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => {
            true.into()
        }
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => {
            false.into()
        }
        _ => number(text)
            .map(Value::from)
            .or_else(|| timestamp(text))
            .unwrap_or_else(|| text.into()),
    }
}

fn number(text: &str) -> Option<Number> {
    let in_base = |digits: &str, base| {
        let is_plain = digits.len() <= 16 * 4 && digits.chars().all(|digit| digit.is_digit(base));
        let whole = is_plain.then(|| BigInt::parse_bytes(digits.as_bytes(), base))?;
        whole.map(Number::from)
    };
    match (
        text.split_at_checked(2),
        text.strip_prefix(['+', '-']).unwrap_or(text),
    ) {
        (Some(("0x", digits)), _) => in_base(digits, 16),
        (Some(("0o", digits)), _) => in_base(digits, 8),
        (_, ".inf" | ".Inf" | ".INF") => Number::parse(&text.to_ascii_lowercase().replace('.', "")),
        _ => Number::parse(text).filter(|number| !number.is_infinite()),
    }
}

/// A date or time becomes a string in RFC 3339's form.
fn timestamp(text: &str) -> Option<Value> {
    let (date, time) = text
        .split_once(['T', 't', ' '])
        .unwrap_or((text, "00:00:00Z"));
    let [year, month, day] = date.split('-').collect::<Vec<_>>()[..] else {
        return None;
    };
    let zone = if text.contains(' ') { "Z" } else { "" };
    dates::parse(&format!("{year}-{month:0>2}-{day:0>2}T{time}{zone}")).map(dates::to_value)
}
