//! Nulls, bools, numbers, and strings as a plan quotes them.

use super::{Printer, Setting};
use crate::diff::{Diff, Edit};
use crate::syntax::is_name;
use crate::value::{Data, Value, push_quoted, quote};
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
            Data::String(text) => push_quoted(&mut self.text, text),
            Data::Number(number) => _ = write!(self.text, "{number}"),
            Data::Bool(flag) => self.push(if *flag { "true" } else { "false" }),
            _ => self.push("null"),
        }
    }
}

pub(super) fn attribute_name(name: &str) -> Cow<'_, str> {
    if is_name(name) {
        name.into()
    } else {
        quote(name).into()
    }
}
