//! Screens a text before hcl-rs parses it.
//!
//! hcl-rs misreads some valid HCL, accepts some that is invalid, reports most mistakes far from
//! their cause, and can take exponential time over one. So one pass over the tokens follows the
//! open brackets, names the first token that cannot stand where it does, and writes a stand-in
//! text that hcl-rs reads rightly. Every token keeps its offset, so lowering takes the contents
//! of strings and numbers from the real text. In the stand-in:
//!
//! - comments, and line breaks that mean nothing, are spaces;
//! - every string and heredoc is a quoted string of filler, around its sequences;
//! - numbers are zeros, and a legacy index (`list.0`) is an attribute;
//! - an object is a tuple of keys and values, since hcl-rs refuses a repeated key and takes
//!   quadratic time to look for one.

mod body;
mod expression;
mod misplaced;
mod template;

use super::Input;
use super::token::{Kind, Token, Whole, scan};
use crate::collections::HashMap;
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;

/// The stand-in starts with a delimiter of its own, so its offsets are this much higher.
pub(super) const SHIFT: usize = 1;

/// What the innermost open construct is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Context {
    File,
    Block,
    Argument,
    OneLineBlock,
    WholeExpression,
    Parentheses,
    Call,
    Tuple,
    Index,
    ObjectKey,
    ObjectValue,
    ForCollection,
    ForKey,
    ForValue,
    ForCondition,
    Sequence,
    Text,
    IfBranch,
    ElseBranch,
    ForBody,
}

struct Frame<'a> {
    context: Context,
    opener: Token<'a>,
    /// How many `?` still wait for their `:`.
    open_conditionals: usize,
    /// The arguments of a body so far, with their offsets.
    arguments: HashMap<&'a str, usize>,
}

struct Screen<'a> {
    input: &'a Input<'a>,
    tokens: Vec<Token<'a>>,
    next: usize,
    frame: Frame<'a>,
    outer: Vec<Frame<'a>>,
    after_operand: bool,
    /// The first opener that was closed further left than its own line starts.
    outdented: Option<Token<'a>>,
    stand_in: Vec<u8>,
}

pub(super) fn stand_in(input: &Input, whole: Whole) -> Result<String> {
    input.check_size()?;
    let tokens = scan(input, whole)?;
    let (context, first, last) = match whole {
        Whole::Body => (Context::File, b'\n', b'\n'),
        Whole::Expression => (Context::WholeExpression, b'(', b')'),
        Whole::Template => (Context::Text, b'"', b'"'),
    };
    let mut stand_in = vec![b' '; SHIFT + input.text.len()];
    stand_in[0] = first;
    stand_in.push(last);
    let mut screen = Screen {
        input,
        frame: Frame::new(context, tokens[0]),
        tokens,
        next: 0,
        outer: Vec::new(),
        after_operand: false,
        outdented: None,
        stand_in,
    };
    while screen.next < screen.tokens.len() {
        match screen.frame.context {
            Context::File | Context::Block => screen.statement()?,
            Context::Text | Context::IfBranch | Context::ElseBranch | Context::ForBody => {
                screen.template_piece()?;
            }
            _ if screen.after_operand => screen.operator()?,
            _ => screen.operand()?,
        }
    }
    Ok(String::from_utf8_lossy(&screen.stand_in).into_owned())
}

impl<'a> Frame<'a> {
    fn new(context: Context, opener: Token<'a>) -> Self {
        Frame {
            context,
            opener,
            open_conditionals: 0,
            arguments: HashMap::default(),
        }
    }
}

impl<'a> Screen<'a> {
    /// The next token that counts here.
    fn peek(&mut self) -> Token<'a> {
        use Context::{Argument, Block, File, ObjectKey, ObjectValue, OneLineBlock};
        let context = self.frame.context;
        if !matches!(
            context,
            File | Block | Argument | OneLineBlock | ObjectKey | ObjectValue
        ) {
            self.skip_newlines();
        }
        self.tokens[self.next.min(self.tokens.len() - 1)]
    }

    fn skip_newlines(&mut self) {
        let is_newline = |token: &Token| token.kind == Kind::Newline;
        while self.tokens.get(self.next).is_some_and(is_newline) {
            self.next += 1;
        }
    }

    /// Moves past the next token, and writes it to the stand-in.
    fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next += 1;
        let written = self.written(token);
        match token.kind {
            Kind::Number => written.fill(b'0'),
            Kind::Text | Kind::OpenText | Kind::CloseText => written.fill(b'x'),
            _ => written.copy_from_slice(token.text.as_bytes()),
        }
        match (token.kind, written) {
            (Kind::OpenText, [quote, ..]) | (Kind::CloseText, [.., quote]) => *quote = b'"',
            _ => {}
        }
        token
    }

    fn take_if(&mut self, text: &str) -> bool {
        let found = self.peek().is(text);
        if found {
            self.take();
        }
        found
    }

    fn written(&mut self, token: Token) -> &mut [u8] {
        &mut self.stand_in[SHIFT + token.start..][..token.text.len()]
    }

    fn rewrite(&mut self, token: Token, filler: u8) {
        self.written(token).fill(filler);
    }

    fn open(&mut self, context: Context, opener: Token<'a>) -> Result<()> {
        if self.outer.len() >= limits::SYNTAX_DEPTH {
            return Err(self.input.too_deep(opener.bytes()));
        }
        let frame = std::mem::replace(&mut self.frame, Frame::new(context, opener));
        self.outer.push(frame);
        self.after_operand = false;
        Ok(())
    }

    /// Goes on to the next part of the same construct.
    fn switch(&mut self, context: Context) {
        self.frame.context = context;
        self.after_operand = false;
    }

    fn close(&mut self) {
        if let Some(frame) = self.outer.pop() {
            self.frame = frame;
        }
        self.after_operand = true;
    }

    /// Closes a block or an object, noting a brace that seems to belong to something further out.
    fn close_brace(&mut self, brace: Token) {
        let starts_line = self.tokens[self.next - 2].kind == Kind::Newline;
        if starts_line && self.outdented.is_none() {
            let indent = |token: Token| {
                let line = self.input.line_at(token.start);
                line.len() - line.trim_start().len()
            };
            self.outdented =
                Some(self.frame.opener).filter(|opener| indent(brace) < indent(*opener));
        }
        self.close();
    }

    fn error(&self, token: Token, summary: &str) -> Diagnostic {
        self.input.error(token.bytes(), summary)
    }
}
