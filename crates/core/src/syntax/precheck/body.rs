//! Checks how each argument and block starts and ends.

use super::misplaced::describe;
use super::{Checker, Context};
use crate::diagnostic::{Diagnostic, Result};
use crate::syntax::stray;
use crate::syntax::token::{Kind, Token};

impl<'a> Checker<'a> {
    pub(super) fn statement(&mut self) -> Result<()> {
        let token = self.take();
        let in_block = self.frame.context == Context::Block;
        match token.kind {
            Kind::Newline => Ok(()),
            Kind::End if in_block => Err(self.unclosed_block()),
            Kind::End => Ok(()),
            Kind::Name if self.take_if("=") => self.argument(token),
            Kind::Name => self.block(token),
            _ if in_block && token.is("}") => {
                self.close_brace(token);
                self.after_block()
            }
            _ => Err(self.no_statement(token)),
        }
    }

    fn argument(&mut self, name: Token<'a>) -> Result<()> {
        if let Some(earlier) = self.frame.arguments.insert(name.text, name.start) {
            let line = self.input.line_number(earlier);
            return Err(self
                .error(name, "Attribute redefined")
                .detail(format!("{} is already set on line {line}.", name.text))
                .hint("Keep one of the two."));
        }
        self.open(Context::Argument, name)
    }

    fn block(&mut self, kind: Token<'a>) -> Result<()> {
        let mut labels = 0;
        let brace = loop {
            let token = self.take();
            match token.kind {
                Kind::Name => {}
                Kind::OpenText if token.text == "\"" => self.label()?,
                _ if token.is("{") => break token,
                _ if labels == 0 => return Err(self.lone_name(kind, token)),
                _ => return Err(self.bad_header(kind, token)),
            }
            labels += 1;
        };
        let first = self.peek();
        if matches!(first.kind, Kind::Newline | Kind::End) {
            return self.open(Context::Block, brace);
        }
        if self.take_if("}") {
            return self.after_block();
        }
        if self.take().kind != Kind::Name {
            return Err(self.no_statement(first));
        }
        if !self.take_if("=") {
            let next = self.peek();
            if !matches!(next.kind, Kind::Name | Kind::OpenText) && !next.is("{") {
                return Err(self.lone_name(first, next));
            }
            return Err(self
                .error(first, "Argument definition required")
                .detail("A block on one line can hold one argument, and no other block.")
                .hint("Start a new line after the {."));
        }
        self.open(Context::OneLineBlock, brace)
    }

    fn label(&mut self) -> Result<()> {
        loop {
            let token = self.take();
            match token.kind {
                Kind::Text => {}
                Kind::CloseText => return Ok(()),
                _ => {
                    return Err(self
                        .error(token, "Invalid string literal")
                        .detail("A block's label is fixed text, so nothing can be interpolated.")
                        .hint("To make several from one block, use for_each."));
                }
            }
        }
    }

    pub(super) fn after_block(&mut self) -> Result<()> {
        let token = self.peek();
        if matches!(token.kind, Kind::Newline | Kind::End) {
            return Ok(());
        }
        let hint = if token.is(",") {
            "Remove the comma: blocks are separated by line breaks alone."
        } else {
            "Start a new line after the }."
        };
        Err(self
            .error(token, "Missing newline after block definition")
            .detail(format!(
                "The block has ended, but {} follows it.",
                describe(token)
            ))
            .hint(hint))
    }

    fn unclosed_block(&self) -> Diagnostic {
        let hint = match self.outdented {
            Some(opener) => format!(
                "Going by the indentation, the {{ on line {} is the one that lacks its }}.",
                self.input.line_number(opener.start)
            ),
            None => "Add a } where the block should end.".to_owned(),
        };
        self.error(self.frame.opener, "Unclosed configuration block")
            .detail("The file ends before this block does.")
            .hint(hint)
    }

    fn no_statement(&self, token: Token) -> Diagnostic {
        if token.text == "\"" {
            return self
                .error(token, "Invalid argument name")
                .detail("The name of an argument takes no quotes.")
                .hint("Remove them. If this is meant to be a map, put = before its {.");
        }
        let hint = match token.text {
            "}" => "This } closes nothing. Remove it, or look above for a missing {.",
            "]" | ")" => "This bracket closes nothing. Remove it, or look above for its partner.",
            "{" if self.next == 1 => "This looks like JSON, which belongs in a file named *.json.",
            "{" => "A block's { goes on the same line as its name.",
            "+" | "-" => {
                "If this was pasted from a diff or a plan, remove the + or - from each line."
            }
            "?" | ":" | "&&" | "||" | "." | "*" | "/" | "==" | "!=" => {
                "To continue an expression on another line, wrap all of it in parentheses."
            }
            _ => "Write name = value, or start a comment with #.",
        };
        self.error(token, "Argument or block definition required")
            .detail(format!(
                "A line starts with a name, not with {}.",
                describe(token)
            ))
            .hint(stray::pasted_line(self.input.line_at(token.start)).unwrap_or(hint))
    }

    fn lone_name(&self, name: Token, after: Token) -> Diagnostic {
        let hint = match after.text {
            ":" | "==" | "=>" => format!("Write = in place of {}.", after.text),
            "." => {
                "A name has no dots. To set part of an object, write a = { b = ... }.".to_owned()
            }
            _ => format!(
                "Write {0} = ... for an argument, or {0} {{ for a block.",
                name.text
            ),
        };
        let pasted = stray::pasted_line(self.input.line_at(name.start));
        self.error(name, "Argument or block definition required")
            .detail(format!("{} is followed by neither = nor {{.", name.text))
            .hint(pasted.map_or(hint, str::to_owned))
    }

    fn bad_header(&self, kind: Token, token: Token) -> Diagnostic {
        let error = self.error(token, "Invalid block definition");
        if token.is("=") {
            return error
                .detail("A block takes no =, and an argument's name is a single word.")
                .hint("Remove the =, or join the words before it with _.");
        }
        error
            .detail(format!(
                "This reads as the start of a {} block, but {} comes where its {{ should.",
                kind.text,
                describe(token)
            ))
            .hint(format!(
                "For a block, put {{ on this line. For an argument, put = after {}.",
                kind.text
            ))
    }
}
