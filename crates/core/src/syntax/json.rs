//! Parses Terraform's JSON syntax. serde_json hands out slices of the text, which give the spans.

use super::Input;
use super::tree::{Argument, Block, Body, Expr, ExprKind};
use crate::diagnostic::{Diagnostic, FileId, Result, Span};
use crate::limits;
use crate::value::{Name, Value};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::ops::Range;

const COMMENT: &str = "//";

/// Strings are templates in `.tf.json`, and are not in `.tfvars.json`.
pub fn parse_json_body(file: FileId, text: &str, templates: bool) -> Result<Body> {
    let input = Input::file(file, text);
    input.check_size()?;
    let root: &RawValue = input.read(&text[input.content_start()..])?;
    let strings = if templates {
        Strings::File
    } else {
        Strings::Plain
    };
    let root = input.json(root, strings, 0)?;
    let objects = objects(&root).map_err(|_| {
        Diagnostic::error(root.span, "Root value must be object")
            .detail("A JSON configuration is one object, in { }.")
    })?;
    body(objects.into_iter().flatten())
}

/// How the strings in a part of a file are read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Strings {
    File,
    Templates,
    /// Plain, but for validation rules.
    Variables,
    Plain,
}

impl Strings {
    fn inside(self, key: &str, depth: usize) -> Strings {
        match (self, key) {
            (Strings::File, "variable") => Strings::Variables,
            (Strings::File, "terraform") | (_, COMMENT) => Strings::Plain,
            (Strings::File, _) => Strings::Templates,
            (Strings::Variables, "validation") if depth > 1 => Strings::Templates,
            (Strings::Variables, "default") if depth > 1 => Strings::Plain,
            _ => self,
        }
    }
}

impl<'a> Input<'a> {
    /// Where a slice of the text lies in it.
    fn bytes_at(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    fn read<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| {
            let lines = part
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1));
            let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let at = self
                .text
                .floor_char_boundary(self.bytes_at(part).start + offset);
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            self.error(at..at, "Invalid JSON")
                .detail(format!("This is not valid JSON: {cause}."))
                .hint("JSON takes double quotes, no comments, and no comma after a last item.")
        })
    }

    fn json(&self, raw: &'a RawValue, strings: Strings, depth: usize) -> Result<Expr> {
        let text = raw.get();
        let bytes = self.bytes_at(text);
        let span = self.span(bytes.clone());
        if depth > limits::SYNTAX_DEPTH {
            return Err(self.too_deep(bytes.start..bytes.start + 1));
        }
        let kind = match text.as_bytes().first() {
            Some(b'{') => {
                let entries = self
                    .read::<Entries>(text)?
                    .0
                    .into_iter()
                    .map(|(key, value)| {
                        let inside = strings.inside(&self.read::<String>(key.get())?, depth);
                        Ok((
                            self.json(key, strings, depth)?,
                            self.json(value, inside, depth + 1)?,
                        ))
                    });
                ExprKind::Object(entries.collect::<Result<_>>()?)
            }
            Some(b'[') => {
                let items = self.read::<Vec<&RawValue>>(text)?.into_iter();
                let items = items.map(|item| self.json(item, strings, depth + 1));
                ExprKind::Tuple(items.collect::<Result<_>>()?)
            }
            Some(b'"') => {
                let string: String = self.read(text)?;
                if strings == Strings::Templates && string.contains('{') {
                    Input::json_string(&string, span).parse_template()?.kind
                } else {
                    ExprKind::Literal(string.into())
                }
            }
            Some(b'n') => ExprKind::Literal(Value::NULL),
            Some(b't' | b'f') => ExprKind::Literal((text == "true").into()),
            _ => self.number("", bytes)?,
        };
        Ok(Expr { kind, span })
    }
}

/// An object's properties in order, repeats included: a repeated name is another block.
struct Entries<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Entries<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> std::result::Result<Self, M::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

/// The properties of an object, or of each in an array of objects.
fn objects(value: &Expr) -> Result<Vec<&[(Expr, Expr)]>> {
    let all = match &value.kind {
        ExprKind::Literal(literal) if literal.is_null() => &[],
        ExprKind::Tuple(items) => &items[..],
        _ => std::slice::from_ref(value),
    };
    let objects = all.iter().map(|one| match &one.kind {
        ExprKind::Object(entries) => Ok(&entries[..]),
        _ => Err(Diagnostic::error(one.span, "Incorrect JSON value type")
            .detail("A block is written as a JSON object, or as an array of objects.")),
    });
    objects.collect()
}

fn name(key: &Expr) -> Result<Name> {
    let name = key.as_literal().and_then(Value::as_str);
    name.map(Name::from).ok_or_else(|| {
        Diagnostic::error(key.span, "Invalid name").detail(
            "The name of a block or an argument is fixed text, so nothing can be interpolated.",
        )
    })
}

fn body<'e>(entries: impl IntoIterator<Item = &'e (Expr, Expr)>) -> Result<Body> {
    let mut body = Body {
        from_json: true,
        ..Body::default()
    };
    for (key, value) in entries {
        let name = name(key)?;
        if &*name != COMMENT {
            body.arguments.push(Argument {
                name,
                name_span: key.span,
                value: value.clone(),
            });
        }
    }
    Ok(body)
}

impl Argument {
    /// Reads this JSON property as blocks with that many labels.
    pub fn json_blocks(&self, labels: usize) -> Result<Vec<Block>> {
        let mut found: Vec<(Vec<Name>, Span, &Expr)> =
            vec![(Vec::new(), self.name_span, &self.value)];
        for _ in 0..labels {
            for (outer, _, value) in std::mem::take(&mut found) {
                for (key, inner) in objects(value)?.into_iter().flatten() {
                    found.push(([&outer[..], &[name(key)?]].concat(), key.span, inner));
                }
            }
        }
        let mut blocks = Vec::new();
        for (labels, header, value) in found {
            for entries in objects(value)? {
                blocks.push(Block {
                    kind: self.name.clone(),
                    labels: labels.clone(),
                    header,
                    span: header.to(value.span),
                    body: body(entries)?,
                });
            }
        }
        Ok(blocks)
    }
}

impl Expr {
    /// Reads a JSON string as the source of an expression, as in `depends_on` or `type`; or each
    /// string of an array, or each key and value of an object.
    pub fn json_source(&self) -> Result<Expr> {
        let kind = match &self.kind {
            ExprKind::Literal(value) if let Some(source) = value.as_str() => {
                return Input::json_string(source, self.span).parse_expression();
            }
            ExprKind::Tuple(items) => {
                ExprKind::Tuple(items.iter().map(Expr::json_source).collect::<Result<_>>()?)
            }
            ExprKind::Object(entries) => {
                let entries = entries.iter().map(|(key, value)| {
                    let source = key.json_source()?;
                    let bare = matches!(source.kind, ExprKind::Name(_));
                    Ok((
                        if bare { key.clone() } else { source },
                        value.json_source()?,
                    ))
                });
                ExprKind::Object(entries.collect::<Result<_>>()?)
            }
            other => other.clone(),
        };
        Ok(Expr {
            kind,
            span: self.span,
        })
    }
}
