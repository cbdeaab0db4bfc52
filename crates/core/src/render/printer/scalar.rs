//! Nulls, bools, numbers, and strings as a plan quotes them.

use super::{Printer, Setting};
use crate::diff::{Diff, Edit};
use crate::syntax::is_name;
use crate::value::{Data, Value};
use std::borrow::Cow;
use std::fmt::Write;

impl Printer {
    pub(super) fn scalar(&mut self, diff: &Diff, setting: Setting) {
        if diff.edit == Edit::Changed {
            self.literal(&diff.before);
            self.push(" -> ");
        }
        self.literal(if diff.edit == Edit::Removed {
            &diff.before
        } else {
            &diff.after
        });
        let setting = if diff.before.is_null() {
            setting.without_arrow()
        } else {
            setting
        };
        self.finish(diff, setting);
    }

    fn literal(&mut self, value: &Value) {
        match value.data() {
            Data::String(text) => quote(&mut self.text, text),
            Data::Number(number) => _ = write!(self.text, "{number}"),
            Data::Bool(flag) => self.push(if *flag { "true" } else { "false" }),
            _ => self.push("null"),
        }
    }
}

pub(super) fn quoted(text: &str) -> String {
    let mut quoted = String::new();
    quote(&mut quoted, text);
    quoted
}

pub(super) fn attribute_name(name: &str) -> Cow<'_, str> {
    if is_name(name) {
        name.into()
    } else {
        quoted(name).into()
    }
}

/// With Go's escapes, not HCL's: `${` stays as it is.
fn quote(out: &mut String, text: &str) {
    out.push('"');
    for character in text.chars() {
        let code = u32::from(character);
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            ' '..='~' => out.push(character),
            '\x07'..='\r' => out.extend(['\\', char::from(b"abtnvfr"[code as usize - 7])]),
            '\0'..='\x7f' => _ = write!(out, "\\x{code:02x}"),
            _ if is_printable(character) => out.push(character),
            '\0'..='\u{ffff}' => _ = write!(out, "\\u{code:04x}"),
            _ => _ = write!(out, "\\U{code:08x}"),
        }
    }
    out.push('"');
}

/// Rust and Go agree on this. The letter in front keeps Rust from escaping a combining mark.
fn is_printable(character: char) -> bool {
    String::from_iter(['a', character]).escape_debug().count() == 2
}
