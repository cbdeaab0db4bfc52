//! Writes the error for a token that is out of place in an expression.

use super::{Checker, Context};
use crate::diagnostic::Diagnostic;
use crate::syntax::stray;
use crate::syntax::token::{Kind, Token};

const WRAP: &str = "To continue an expression on another line, wrap all of it in parentheses.";

/// A token as a sentence names it.
pub(super) fn describe(token: Token) -> String {
    match (token.kind, token.text) {
        (Kind::End, _) => "the end of the text".to_owned(),
        (Kind::Newline, _) => "the end of the line".to_owned(),
        (Kind::OpenText | Kind::Text | Kind::CloseText, _) => "a string".to_owned(),
        (Kind::Number, _) => "a number".to_owned(),
        (_, ",") => "a comma".to_owned(),
        (_, ".") => "a dot".to_owned(),
        (_, text) => format!("\"{text}\""),
    }
}

impl Checker<'_> {
    /// The token before the one just taken.
    fn previous(&self) -> Option<Token<'_>> {
        let earlier = self.tokens[..self.next - 1].iter();
        earlier
            .rev()
            .find(|token| token.kind != Kind::Newline)
            .copied()
    }

    /// Advice to close the innermost bracket, if it has one.
    fn close_bracket(&self) -> Option<String> {
        let opener = self.frame.opener;
        let closer = match opener.text {
            _ if self.frame.context == Context::WholeExpression => return None,
            "(" => ")",
            "[" => "]",
            "{" | "${" | "${~" | "%{" | "%{~" => "}",
            _ => return None,
        };
        let line = self.input.line_number(opener.start);
        Some(format!(
            "The {} on line {line} is still open. Close it with {closer}.",
            opener.text
        ))
    }

    pub(super) fn no_operand(&self, token: Token) -> Diagnostic {
        let previous = self.previous().map_or("", |previous| previous.text);
        let pasted = stray::pasted_line(self.input.line_at(token.start));
        let advice = match (previous, token.text) {
            ("=", "\n") => "Put the value on the same line as the =.",
            (_, "\n") => WRAP,
            (",", ",") => "Remove one of the two commas.",
            ("*", "*") => "For a power, call pow(base, exponent).",
            ("==" | "!=", "=") => "Compare with == or !=.",
            (_, "<") => {
                "A heredoc starts with <<EOT, and nothing after it on the line, not even a space."
            }
            (_, "+") => "Remove the +. If this was pasted from a diff, do so on each line.",
            (_, ".") => "Write a number with a digit before its dot, and a path in quotes.",
            (_, "/" | "*") => "If this is text, put it in double quotes.",
            ("${", "}") => "Put an expression inside, or write $${ for the characters themselves.",
            _ => "Write a value here, such as \"text\", 3, true or var.name.",
        };
        let ends = token.kind == Kind::End;
        let closes =
            matches!(token.text, ")" | "]" | "}") && matches!(previous, "," | "(" | "[" | "{");
        let bracket = self.close_bracket().filter(|_| ends || closes);
        self.error(
            token,
            if ends {
                "Missing expression"
            } else {
                "Invalid expression"
            },
        )
        .detail(format!(
            "A value should come here, not {}.",
            describe(token)
        ))
        .hint(bracket.unwrap_or_else(|| pasted.unwrap_or(advice).to_owned()))
    }

    pub(super) fn no_false_result(&self, token: Token) -> Diagnostic {
        let hint = match token.kind {
            Kind::Newline => WRAP,
            _ => "Write condition ? if_true : if_false. The second may be null.",
        };
        self.error(token, "Missing false expression in conditional")
            .detail(format!(
                "A conditional needs : here, not {}.",
                describe(token)
            ))
            .hint(hint)
    }

    pub(super) fn no_operator(&self, token: Token) -> Diagnostic {
        if let Some(summary) = self.unterminated().filter(|_| token.kind == Kind::End) {
            return self
                .error(self.frame.opener, summary)
                .detail("The text ends before this bracket is closed.")
                .hint(self.close_bracket().unwrap_or_default());
        }
        let (summary, wanted, advice) = self.wanted(token);
        self.error(token, summary)
            .detail(format!(
                "Terraform expects {wanted} here, not {}.",
                describe(token)
            ))
            .hint(self.likely_slip(token).unwrap_or_else(|| advice.to_owned()))
    }

    fn unterminated(&self) -> Option<&'static str> {
        Some(match self.frame.context {
            Context::Call => "Unterminated function call",
            Context::Tuple => "Unterminated tuple constructor expression",
            Context::ObjectKey | Context::ObjectValue => {
                "Unterminated object constructor expression"
            }
            Context::Sequence => "Unclosed template interpolation sequence",
            Context::OneLineBlock => "Unclosed configuration block",
            _ => return None,
        })
    }

    /// Terraform's summary, what should have come, and the usual remedy.
    fn wanted(&self, token: Token) -> (&'static str, &'static str, &'static str) {
        const FOR: &str = "Invalid 'for' expression";
        const FOR_SHAPE: &str =
            "Write [for x in list : value] or { for x in list : key => value }.";
        match self.frame.context {
            Context::Argument if token.is(",") => (
                "Unexpected comma after argument",
                "the end of the line",
                "Remove the comma: arguments are separated by line breaks alone.",
            ),
            Context::Argument => (
                "Missing newline after argument",
                "the end of the line",
                "Put each argument on a line of its own, and text in double quotes.",
            ),
            Context::OneLineBlock => (
                "Invalid single-argument block definition",
                "}",
                "A block on one line holds one argument. For more, start a new line after the {.",
            ),
            Context::Parentheses => ("Unbalanced parentheses", ")", "Close the parenthesis."),
            Context::Call => (
                "Missing argument separator",
                "a comma or )",
                "Put a comma between one argument and the next.",
            ),
            Context::Tuple => (
                "Missing item separator",
                "a comma or ]",
                "Put a comma after the previous item, even at the end of a line.",
            ),
            Context::Index => (
                "Missing close bracket on index",
                "]",
                "An index is one value in [ ].",
            ),
            Context::ObjectKey if token.kind == Kind::Newline || token.is(",") => (
                "Missing attribute value",
                "= and a value",
                "Write key = value. For a list of values, use [ ] in place of { }.",
            ),
            Context::ObjectKey => (
                "Missing key/value separator",
                "=",
                "Write key = value, with quotes around a key that has spaces in it.",
            ),
            Context::ObjectValue => (
                "Missing attribute separator",
                "a comma, a new line or }",
                "Put each key on a line of its own, or a comma between them.",
            ),
            Context::ForCollection => (FOR, ":", FOR_SHAPE),
            Context::ForKey => (FOR, "=>", FOR_SHAPE),
            Context::ForValue | Context::ForCondition => (FOR, "the closing bracket", FOR_SHAPE),
            Context::Sequence if self.frame.opener.text.starts_with('%') => (
                "Extra characters in directive",
                "}",
                "Close the directive with }.",
            ),
            Context::Sequence => (
                "Extra characters after interpolation expression",
                "}",
                "If this ${ is meant for a shell or a policy, write $${ so that Terraform leaves \
                 it.",
            ),
            _ => (
                "Extra characters after expression",
                "an operator or the end",
                "Write one expression, with any text in double quotes.",
            ),
        }
    }

    /// A cause that fits better than the usual one.
    fn likely_slip(&self, token: Token) -> Option<String> {
        let context = self.frame.context;
        let previous = self.previous()?;
        let after = self.tokens.get(self.next);
        let starts_line = self.tokens[self.next - 2].kind == Kind::Newline;
        let starts_statement = starts_line
            && token.kind == Kind::Name
            && after.is_some_and(|after| after.is("=") || after.is("{") || after.text == "\"");
        let touches = previous.bytes().end == token.start;
        let advice = match token.text {
            ")" | "]" | "}" => {
                let stray = "This bracket closes nothing here. Remove it, or give it its own line.";
                return self.close_bracket().or(Some(stray.to_owned()));
            }
            _ if starts_statement || token.kind == Kind::End => return self.close_bracket(),
            "\"" | "{" if context == Context::ObjectKey => {
                return self
                    .close_bracket()
                    .map(|close| format!("Put = after the key. If this starts a block: {close}"));
            }
            "=" if context == Context::ForKey => "In a for expression, write key => value.",
            "=" if context == Context::Tuple => "Keys and values go in { }, not in [ ].",
            "=" if context == Context::Call => "Arguments have no names. To compare, write ==.",
            "=" if context == Context::ObjectValue => return None,
            "=" => "To compare two values, write ==.",
            "and" => "For \"and\", write &&.",
            "or" => "For \"or\", write ||.",
            _ if previous.is("not") => "For \"not\", write !.",
            _ if previous.is("if") => "Write condition ? if_true : if_false.",
            _ if touches && previous.kind == Kind::CloseText => {
                "The quote before this ended the string. For a quote inside one, write \\\"."
            }
            _ if touches && previous.kind == Kind::Number && token.kind == Kind::Name => {
                "A number is plain decimal digits. If this is text, put it in double quotes."
            }
            _ => return None,
        };
        Some(advice.to_owned())
    }
}
