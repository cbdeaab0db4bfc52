//! The arguments that a function's body receives, with methods to read them and to report a bad
//! one.

use super::Function;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::eval::Context;
use crate::eval::evaluator::show;
use crate::syntax::Call;
use crate::value::{Marks, Number, Type, Value, convert};
use std::fmt::Display;
use std::ops::Deref;

/// Arguments, already converted to the declared types. The accessors rely on that.
pub struct Arguments<'a> {
    pub context: &'a Context<'a>,
    pub span: Span,
    pub call: &'a Call,
    pub function: &'a Function,
    pub values: Vec<Value>,
    /// Whether any argument came from a sensitive or ephemeral value.
    pub secret: bool,
}

impl Deref for Arguments<'_> {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.values
    }
}

impl Arguments<'_> {
    pub fn string(&self, at: usize) -> &str {
        self[at].as_str().unwrap_or_default()
    }

    pub fn number(&self, at: usize) -> Number {
        self[at].as_number().cloned().unwrap_or(Number::ZERO)
    }

    pub fn whole(&self, at: usize) -> Result<i64> {
        self.number(at)
            .to_i64()
            .ok_or_else(|| self.failed_at(at, "it must be a whole number of ordinary size"))
    }

    /// A whole number that is not negative.
    pub fn count(&self, at: usize) -> Result<usize> {
        match self.whole(at)? {
            ..0 => Err(self.failed_at(at, "it must not be negative")),
            count => Ok(usize::try_from(count).unwrap_or(usize::MAX)),
        }
    }

    pub fn items(&self, at: usize) -> &[Value] {
        self[at].items().unwrap_or_default()
    }

    /// The element type of a list, set or map.
    pub fn element_type(&self, at: usize) -> Type {
        self[at].ty().element().cloned().unwrap_or(Type::Dynamic)
    }

    pub fn convert(&self, at: usize, value: &Value, ty: &Type) -> Result<Value> {
        convert(value, ty)
            .map_err(|error| self.invalid(at, error.hiding_keys_if(!self.may_quote(at))))
    }

    /// Counts steps of work against the limit for the plan.
    pub fn charge(&self, steps: u64) -> Result<()> {
        self.context.charge(steps, self.span)
    }

    /// For a problem such as `"x" is not a timestamp`.
    pub fn is_not(&self, at: usize, what: &str) -> String {
        format!("{} is not {what}", self.show(self.string(at)))
    }

    /// Refuses a result of this many bytes before it is built, if it is too large.
    pub fn reserve(&self, bytes: u64) -> Result<()> {
        self.context.check_bytes(bytes, self.span)
    }

    /// Whether a message may repeat any part of an argument.
    pub fn may_quote(&self, at: usize) -> bool {
        !self.secret
            && self
                .get(at)
                .is_none_or(|value| value.marks() == Marks::NONE)
    }

    /// A text for a message, unless it might give a secret away.
    pub fn show(&self, text: &str) -> String {
        let holds_text = |value: &&Value| match value.as_str() {
            Some(whole) => whole.contains(text),
            None => value.get(text).is_some(),
        };
        let origin: Marks = self.iter().filter(holds_text).map(Value::marks).collect();
        show(text, origin | Marks::SENSITIVE.when(self.secret))
    }

    /// A library's own account of a problem, which may quote its input.
    pub fn explain(&self, problem: &str, cause: impl Display) -> String {
        if self.secret {
            problem.to_owned()
        } else {
            format!("{problem} ({cause})")
        }
    }

    /// Terraform blames some faults on an argument, and others on the call: see `failed`.
    pub fn invalid(&self, at: usize, problem: impl Display) -> Diagnostic {
        self.blame("Invalid function argument", at, &problem)
    }

    pub fn failed_at(&self, at: usize, problem: impl Display) -> Diagnostic {
        self.blame("Error in function call", at, &problem)
    }

    pub fn failed(&self, problem: impl Display) -> Diagnostic {
        Diagnostic::error(self.span, "Error in function call")
            .detail(format!("{} failed: {problem}.", self.function.name))
    }

    /// For a problem such as "a list is required, but this is a set of string".
    pub fn needs(&self, at: usize, wanted: &str) -> String {
        format!(
            "{wanted} is required, but this is {}",
            self[at].ty().with_article()
        )
    }

    fn blame(&self, summary: &str, at: usize, problem: &dyn Display) -> Diagnostic {
        let written = self.call.arguments.get(at).or(self.call.arguments.last());
        let name = self.function.param(at).map_or("last", |param| param.name);
        Diagnostic::error(written.map_or(self.span, |expr| expr.span), summary).detail(format!(
            "In the {name} argument of {}: {problem}.",
            self.function.name
        ))
    }
}
