//! Checks an expression: operands and operators must alternate, and brackets must match.

use super::misplaced::describe;
use super::{Checker, Context};
use crate::diagnostic::Result;
use crate::syntax::token::{Kind, Token};

const BINARY: [&str; 13] = [
    "||", "&&", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%",
];

impl<'a> Checker<'a> {
    pub(super) fn operand(&mut self) -> Result<()> {
        let token = self.take();
        match (token.kind, token.text) {
            (Kind::Number, _) => self.after_operand = true,
            (Kind::Name, _) => self.name()?,
            (Kind::OpenText, _) => self.open(Context::Text, token)?,
            (Kind::Symbol, "-" | "!") => {}
            (Kind::Symbol, "(") => self.open(Context::Parentheses, token)?,
            (Kind::Symbol, "[" | "{") => self.collection(token)?,
            _ => return Err(self.no_operand(token)),
        }
        Ok(())
    }

    fn name(&mut self) -> Result<()> {
        let mut namespaced = false;
        while self.take_if("::") {
            namespaced = true;
            let part = self.take();
            if part.kind != Kind::Name {
                let error = self.error(part, "Missing function name");
                return Err(error.detail("A function's name must follow ::."));
            }
        }
        let next = self.peek();
        if self.take_if("(") {
            self.open(Context::Call, next)?;
            self.next_item(")");
        } else if namespaced {
            let error = self.error(next, "Missing open parenthesis");
            return Err(error.detail("A name with :: in it is a function, so ( must follow."));
        } else {
            self.after_operand = true;
        }
        Ok(())
    }

    fn collection(&mut self, opener: Token<'a>) -> Result<()> {
        self.open(Context::Tuple, opener)?;
        if self.take_if("for") {
            self.switch(Context::ForCollection);
            self.loop_names("Invalid 'for' expression")?;
        } else if opener.is("[") {
            self.next_item("]");
        } else {
            self.rewrite(opener, b'[');
            self.next_entry();
        }
        Ok(())
    }

    /// The `key, value in` after `for`.
    pub(super) fn loop_names(&mut self, summary: &str) -> Result<()> {
        let mut name = self.take();
        if name.kind == Kind::Name && self.take_if(",") {
            name = self.take();
        }
        let (token, wanted) = match name.kind {
            Kind::Name if self.take_if("in") => return Ok(()),
            Kind::Name => (self.peek(), "the word in"),
            _ => (name, "a name for the element"),
        };
        let hint = if token.is("=") {
            "To use for as a key, put it in quotes."
        } else {
            "A loop starts: for name in collection, or for key, value in collection."
        };
        Err(self
            .error(token, summary)
            .detail(format!(
                "This loop needs {wanted} here, not {}.",
                describe(token)
            ))
            .hint(hint))
    }

    fn next_item(&mut self, closer: &str) {
        self.after_operand = false;
        if self.take_if(closer) {
            self.close();
        }
    }

    fn next_entry(&mut self) {
        self.switch(Context::ObjectKey);
        self.skip_newlines();
        if self.peek().is("}") {
            let brace = self.take();
            self.close_object(brace);
        }
    }

    fn close_object(&mut self, brace: Token) {
        self.rewrite(brace, b']');
        self.close_brace(brace);
    }

    pub(super) fn operator(&mut self) -> Result<()> {
        let token = self.take();
        let symbol = if token.kind == Kind::Symbol {
            token.text
        } else {
            ""
        };
        match symbol {
            "." => return self.attribute(),
            "[" => return self.index(token),
            "?" => self.frame.open_conditionals += 1,
            ":" if self.frame.open_conditionals > 0 => self.frame.open_conditionals -= 1,
            _ if BINARY.contains(&symbol) => {}
            _ if self.frame.open_conditionals > 0 => return Err(self.no_false_result(token)),
            _ => return self.end_of_expression(token),
        }
        self.after_operand = false;
        Ok(())
    }

    fn attribute(&mut self) -> Result<()> {
        let token = self.take();
        match token.kind {
            Kind::Number if token.text.contains('.') => Err(self
                .error(token, "Invalid legacy index syntax")
                .detail("Two indexes in a row, written with dots, read as one number.")
                .hint(format!("Write [{}].", token.text.replace('.', "][")))),
            Kind::Number => {
                self.rewrite(token, b'x');
                Ok(())
            }
            _ if token.kind == Kind::Name || token.is("*") => Ok(()),
            _ => Err(self
                .error(token, "Invalid attribute name")
                .detail(format!(
                    "A name must follow the dot, not {}.",
                    describe(token)
                ))
                .hint("Finish the name. To look up a key or a position, write [...] with no dot.")),
        }
    }

    fn index(&mut self, bracket: Token<'a>) -> Result<()> {
        self.open(Context::Index, bracket)?;
        if self.take_if("*") {
            self.expect("]", "Missing close bracket on splat index")?;
            self.close();
        }
        Ok(())
    }

    fn expect(&mut self, symbol: &str, summary: &str) -> Result<()> {
        let token = self.take();
        if token.is(symbol) {
            return Ok(());
        }
        let detail = format!("{symbol} must come here, not {}.", describe(token));
        Err(self.error(token, summary).detail(detail))
    }

    /// Takes the token after a whole expression, which must suit what the expression is part of.
    fn end_of_expression(&mut self, token: Token<'a>) -> Result<()> {
        use Context::*;
        let builds_object = self.frame.opener.is("{");
        let for_closer = if builds_object { "}" } else { "]" };
        match (self.frame.context, token.kind, token.text) {
            (Argument, Kind::Newline | Kind::End, _) => {
                // The body around it must see the end of the file too.
                self.next -= 1;
                self.close();
            }
            (WholeExpression, Kind::End, _)
            | (Sequence, Kind::CloseSequence, _)
            | (Parentheses | Call, _, ")")
            | (Tuple | Index, _, "]") => self.close(),
            (OneLineBlock, _, "}") => {
                self.close();
                self.after_block()?;
            }
            (Call, _, ",") => self.next_item(")"),
            (Call, _, "...") => {
                self.expect(")", "Missing closing parenthesis")?;
                self.close();
            }
            (Tuple, _, ",") => self.next_item("]"),
            (ObjectKey, _, "=" | ":") => {
                self.rewrite(token, b',');
                self.switch(ObjectValue);
            }
            (ObjectValue, _, "," | "\n") => {
                self.rewrite(token, b',');
                self.next_entry();
            }
            (ObjectValue, Kind::Symbol, "}") => self.close_object(token),
            (ForCollection, _, ":") => self.switch(if builds_object { ForKey } else { ForValue }),
            (ForKey, _, "=>") => self.switch(ForValue),
            (ForValue, _, "...") if builds_object => {
                let next = self.take();
                if next.is("...") {
                    return Err(self.no_operator(next));
                }
                self.end_of_expression(next)?;
            }
            (ForValue, _, "if") => self.switch(ForCondition),
            (ForValue | ForCondition, _, _) if token.is(for_closer) => self.close(),
            _ => return Err(self.no_operator(token)),
        }
        Ok(())
    }
}
