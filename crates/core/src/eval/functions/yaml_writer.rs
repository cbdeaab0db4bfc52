//! `yamlencode`. Its exact text shows in plans, so this follows Terraform's layout.

use crate::value::{Data, Value};
use std::fmt::Write;

/// A quoted string folds at the first space past this column.
const WIDTH: usize = 80;

/// A longer key is written after a `?`.
const LONGEST_SIMPLE_KEY: usize = 128;

pub fn write(value: &Value) -> String {
    let mut writer = Writer::default();
    writer.node(value, 0);
    if writer.column > 0 {
        writer.put("\n");
    }
    if value.member_count().is_none() && value.as_str().is_none() {
        writer.put("...\n");
    }
    writer.text
}

#[derive(Default)]
struct Writer {
    text: String,
    column: usize,
}

impl Writer {
    fn put(&mut self, text: &str) {
        self.text.push_str(text);
        self.column = match text.rsplit_once('\n') {
            Some((_, last_line)) => last_line.chars().count(),
            None => self.column + text.chars().count(),
        };
    }

    /// Goes to a column, on a new line unless only indentation and dashes come before it.
    fn indent(&mut self, indent: usize) {
        if self.column > indent {
            self.put("\n");
        }
        self.put(&" ".repeat(indent - self.column));
    }

    fn node(&mut self, value: &Value, indent: usize) {
        match (value.data(), value.items(), value.fields()) {
            (Data::String(text), ..) => self.string(text, indent.max(2)),
            (Data::Number(number), ..) => self.put(&number.to_string()),
            (_, Some(items @ [_, ..]), _) => {
                for item in items {
                    self.indent(indent);
                    self.put("- ");
                    self.node(item, indent + 2);
                }
            }
            (_, _, Some(fields)) if !fields.is_empty() => {
                for (key, field) in fields {
                    self.entry(key, field, indent);
                }
            }
            _ => self.put(&value.to_json_text()),
        }
    }

    fn entry(&mut self, key: &str, field: &Value, indent: usize) {
        self.indent(indent);
        if key.len() > LONGEST_SIMPLE_KEY || key.contains(is_break) {
            self.put("? ");
            self.string(key, indent + 2);
            self.indent(indent);
            self.put(": ");
            return self.node(field, indent + 2);
        }
        self.quoted(key, None);
        self.put(if field.member_count() > Some(0) {
            ":\n"
        } else {
            ": "
        });
        self.node(
            field,
            if field.items().is_some() {
                indent
            } else {
                indent + 2
            },
        );
    }

    fn string(&mut self, text: &str, indent: usize) {
        let fits_a_block =
            text.chars().all(is_printable) && !text.ends_with(' ') && !text.contains(" \n");
        if !text.contains('\n') || !fits_a_block {
            return self.quoted(text, Some(indent));
        }
        self.put(if text.starts_with([' ', '\n']) {
            "|2"
        } else {
            "|"
        });
        self.put(match text.strip_suffix('\n') {
            None => "-\n",
            Some(rest) if rest.is_empty() || rest.ends_with('\n') => "+\n",
            Some(_) => "\n",
        });
        for line in text.split_inclusive('\n') {
            self.indent(if line == "\n" { 0 } else { indent });
            self.put(line);
        }
    }

    fn quoted(&mut self, text: &str, fold_to: Option<usize>) {
        self.put("\"");
        for (at, character) in text.char_indices() {
            let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
            let may_fold =
                character == ' ' && at > 0 && !before.ends_with(' ') && !after.is_empty();
            match fold_to.filter(|_| may_fold && self.column > WIDTH) {
                Some(indent) => {
                    self.put("\n");
                    self.indent(indent);
                    self.put(if after.starts_with(' ') { "\\" } else { "" });
                }
                None => self.put(&escaped(character)),
            }
        }
        self.put("\"");
    }
}

fn is_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_printable(character: char) -> bool {
    matches!(character, '\n' | ' '..='~' | '\u{a0}'..='\u{fffd}') && character != '\u{feff}'
}

fn escaped(character: char) -> String {
    let code = u32::from(character);
    let mut text = String::from("\\");
    let _ = match character {
        '"' | '\\' => text.write_char(character),
        _ if is_printable(character) && !is_break(character) => return character.into(),
        '\0' => text.write_char('0'),
        '\x07'..='\r' => text.write_char(b"abtnvfr"[code as usize - 7].into()),
        '\x1b' => text.write_char('e'),
        '\u{85}' => text.write_char('N'),
        '\u{2028}' => text.write_char('L'),
        '\u{2029}' => text.write_char('P'),
        ..='\u{ff}' => write!(text, "x{code:02X}"),
        ..='\u{ffff}' => write!(text, "u{code:04X}"),
        _ => write!(text, "U{code:08X}"),
    };
    text
}
