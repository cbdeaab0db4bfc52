//! Evaluates strings with interpolations and directives.

use super::conditional::Branch;
use super::evaluator::{Evaluator, require};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::syntax::{Expr, Loop, TemplatePart};
use crate::value::{Marks, Type, Unknown, Value};
use unicode_segmentation::UnicodeSegmentation;

const INVALID: &str = "Invalid template interpolation value";

/// Terraform remembers no more of how an unknown string starts.
const LONGEST_PREFIX: usize = 128;

impl Evaluator<'_> {
    pub(super) fn template(&mut self, parts: &[TemplatePart], span: Span) -> Result<Value> {
        let mut text = String::new();
        let (mut known, mut marks) = (true, Marks::NONE);
        for part in parts {
            let value = match part {
                TemplatePart::Text(piece) => {
                    text.push_str(if known { piece } else { "" });
                    continue;
                }
                TemplatePart::Interpolation(expr) => self.interpolation(expr)?,
                TemplatePart::If {
                    condition,
                    then,
                    otherwise,
                } => {
                    let branches = [
                        self.template_branch(then, span)?,
                        self.template_branch(otherwise, span)?,
                    ];
                    self.choose(condition, branches, condition.span)?
                }
                TemplatePart::For { head, body } => self.repeat(head, body, span)?,
            };
            known &= value.is_known();
            marks |= value.marks();
            text.push_str(value.as_str().filter(|_| known).unwrap_or_default());
            self.context.check_bytes(text.len() as u64, span)?;
        }
        self.context.charge_bytes(text.len() as u64, span)?;
        let result = if known {
            text.into()
        } else {
            starting_with(&text)
        };
        Ok(result.with_marks(marks))
    }

    fn interpolation(&mut self, expr: &Expr) -> Result<Value> {
        let value = self.evaluate(expr)?;
        if value.is_null() {
            return Err(Diagnostic::error(expr.span, INVALID)
                .detail("This is null, which cannot be part of a string.")
                .hint("Give it a fallback with coalesce(value, \"...\")."));
        }
        if !value.is_known() {
            return Ok(value);
        }
        require(
            &value,
            &Type::String,
            expr.span,
            INVALID,
            "part of a string",
        )
        .map_err(|error| error.hint("Turn it into text with join(...) or jsonencode(...)."))
    }

    fn template_branch(&mut self, parts: &[TemplatePart], span: Span) -> Result<Branch> {
        let result = self.template(parts, span);
        Ok(match self.catch(result)? {
            Ok(value) => Branch { value, error: None },
            Err(error) => Branch {
                value: starting_with(""),
                error: Some(error),
            },
        })
    }

    fn repeat(&mut self, head: &Loop, body: &[TemplatePart], span: Span) -> Result<Value> {
        let mut text = String::new();
        let outcome = self.iterate(head, None, &mut |this, outcome| {
            this.context.charge(2, span)?;
            let piece = this.template(body, span)?;
            outcome.known &= piece.is_known();
            outcome.marks |= piece.marks();
            text.push_str(piece.as_str().unwrap_or_default());
            this.context.check_bytes(text.len() as u64, span)
        })?;
        let result = if outcome.known {
            text.into()
        } else {
            starting_with("")
        };
        Ok(result.with_marks(outcome.marks))
    }
}

/// An unknown string. What follows could be an accent that changes the last known character, so
/// that one counts only if it is punctuation.
pub(super) fn starting_with(start: &str) -> Value {
    let start = &start[..start.floor_char_boundary(LONGEST_PREFIX)];
    let last = start.graphemes(true).next_back().unwrap_or_default();
    let is_safe = last.len() == 1 && "-_:;/\\,.(){}[]|?!~ \t@#$%^&*+\"'".contains(last);
    Unknown {
        prefix: start[..start.len() - if is_safe { 0 } else { last.len() }].to_owned(),
        ..Unknown::not_null(Type::String)
    }
    .into()
}
