//! Parses HCL's native syntax. It checks the tokens, has hcl-rs parse a simplified copy of the
//! text, and converts the result to our tree.

use super::Input;
use super::precheck::{SHIFT, simplified};
use super::token::Whole;
use super::tree::{Body, Expr};
use crate::diagnostic::{Diagnostic, FileId, Result};
use crate::limits;
use hcl::edit::expr::Expression;
use hcl::edit::parser;

pub fn parse_body(file: FileId, text: &str) -> Result<Body> {
    let input = Input::file(file, text);
    input.body(&input.parse(Whole::Body, parser::parse_body)?)
}

pub fn parse_expression(file: FileId, text: &str) -> Result<Expr> {
    Input::file(file, text).parse_expression()
}

/// The whole text is a template, as for `templatefile`.
pub fn parse_template(file: FileId, text: &str) -> Result<Expr> {
    Input::file(file, text).parse_template()
}

impl Input<'_> {
    pub(super) fn parse_expression(&self) -> Result<Expr> {
        match &self.parse(Whole::Expression, parser::parse_expr)? {
            Expression::Parenthesis(whole) => self.expression(whole.inner()),
            other => self.expression(other),
        }
    }

    pub(super) fn parse_template(&self) -> Result<Expr> {
        let parsed = self.parse(Whole::Template, parser::parse_expr)?;
        Ok(Expr {
            kind: self.whole_template(parsed.as_string_template())?,
            span: self.span(0..self.text.len()),
        })
    }

    fn parse<T>(
        &self,
        whole: Whole,
        parser: fn(&str) -> std::result::Result<T, parser::Error>,
    ) -> Result<T> {
        parser(&simplified(self, whole)?).map_err(|error| self.refusal(&error))
    }

    /// Converts an error from hcl-rs. After the precheck, it mostly refuses what is past its own
    /// limits.
    fn refusal(&self, error: &parser::Error) -> Diagnostic {
        let offset = error.location().offset().saturating_sub(SHIFT);
        let at = self.text.floor_char_boundary(offset);
        match error.message() {
            message if message.contains("chained") => self
                .error(at..at, "Expression too long")
                .detail(format!(
                    "planlab reads at most {} operators in a row.",
                    limits::CHAINED_OPERATORS
                ))
                .hint("Move part of it to a local value, or use sum, alltrue or anytrue."),
            message if message.contains("nested") => self.too_deep(at..at),
            message => self
                .error(at..at, "Invalid syntax")
                .detail(format!("This could not be read: {message}.")),
        }
    }
}
