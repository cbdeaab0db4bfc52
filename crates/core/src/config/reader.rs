//! A helper for decoding a block. The caller takes out each argument and nested block that it
//! expects, and `Reader::finish` reports whatever is left as unsupported.

use crate::diagnostic::{Diagnostic, Result, Span};
use crate::syntax::{Argument, Block, Body, Expr, ExprKind};
use crate::value::{Name, Value};

pub struct Reader {
    body: Body,
    header: Option<Span>,
    expected_arguments: Vec<&'static str>,
    expected_blocks: Vec<&'static str>,
}

impl Reader {
    pub fn file(body: Body) -> Self {
        Self {
            body,
            header: None,
            expected_arguments: Vec::new(),
            expected_blocks: Vec::new(),
        }
    }

    pub fn block(block: Block) -> Self {
        Self {
            header: Some(block.header),
            ..Self::file(block.body)
        }
    }

    fn take(&mut self, name: &str) -> Option<Argument> {
        let mut arguments = self.body.arguments.iter();
        let position = arguments.position(|argument| &*argument.name == name)?;
        Some(self.body.arguments.remove(position))
    }

    pub fn argument(&mut self, name: &'static str) -> Option<Expr> {
        self.expected_arguments.push(name);
        self.take(name).map(|argument| argument.value)
    }

    pub fn required(&mut self, name: &'static str) -> Result<Expr> {
        self.argument(name)
            .ok_or_else(|| missing_argument(self.header, name))
    }

    /// An argument that is read as it is written and never evaluated, such as an address.
    pub fn written(&mut self, name: &'static str) -> Result<Option<Expr>> {
        match self.argument(name) {
            Some(expr) if self.body.from_json => expr.json_source().map(Some),
            other => Ok(other),
        }
    }

    pub fn required_written(&mut self, name: &'static str) -> Result<Expr> {
        self.written(name)?
            .ok_or_else(|| missing_argument(self.header, name))
    }

    /// The items of a list that must be written out; none if the argument is absent.
    pub fn written_list(&mut self, name: &'static str) -> Result<Vec<Expr>> {
        self.written(name)?
            .map_or(Ok(Vec::new()), |list| list_items(list, name))
    }

    pub fn flag(&mut self, name: &'static str) -> Result<Option<bool>> {
        let as_flag = |value: &Value| value.as_bool().or_else(|| value.as_str()?.parse().ok());
        self.argument(name)
            .map(|expr| literal(&expr, name, "true or false", as_flag))
            .transpose()
    }

    pub fn blocks(&mut self, kind: &'static str, labels: &[&str]) -> Result<Vec<Block>> {
        self.expected_blocks.push(kind);
        let mut blocks = Vec::from_iter(self.body.blocks.extract_if(.., |it| &*it.kind == kind));
        while self.body.from_json
            && let Some(argument) = self.take(kind)
        {
            blocks.extend(argument.json_blocks(labels.len())?);
        }
        blocks
            .iter()
            .try_for_each(|block| check_labels(block, labels))?;
        Ok(blocks)
    }

    /// A block that may appear only once.
    pub fn single(&mut self, kind: &'static str) -> Result<Option<Block>> {
        let mut blocks = self.blocks(kind, &[])?;
        match blocks.get(1) {
            Some(second) => Err(Diagnostic::error(
                second.header,
                format!("Duplicate {kind} block"),
            )
            .detail(format!("There can be only one {kind} block here."))
            .hint("Move its arguments into the first one.")),
            None => Ok(blocks.pop()),
        }
    }

    /// What has not been taken.
    pub fn rest(self) -> Body {
        self.body
    }

    pub fn finish(self) -> Result<()> {
        let (arguments, blocks) = (&self.expected_arguments, &self.expected_blocks);
        match (self.body.arguments.first(), self.body.blocks.first()) {
            (Some(argument), _) => Err(unsupported_argument(argument, arguments, blocks)),
            (None, Some(block)) => Err(unsupported_block(block, arguments, blocks)),
            (None, None) => Ok(()),
        }
    }
}

pub fn check_labels(block: &Block, labels: &[&str]) -> Result<()> {
    let kind = &block.kind;
    let summary = match labels.get(block.labels.len()) {
        Some(missing) => format!("Missing {missing} for {kind}"),
        None if block.labels.len() > labels.len() => format!("Extraneous label for {kind}"),
        None => return Ok(()),
    };
    let example: String = labels
        .iter()
        .map(|label| format!(" \"{}\"", label.to_uppercase()))
        .collect();
    Err(Diagnostic::error(block.header, summary)
        .detail(format!(
            "A {kind} block takes {} label(s), and this one has {}.",
            labels.len(),
            block.labels.len()
        ))
        .hint(format!("Start it as {kind}{example} {{")))
}

pub fn missing_argument(header: Option<Span>, name: &str) -> Diagnostic {
    Diagnostic::error(header, "Missing required argument")
        .detail(format!("This block needs {name}, and does not set it."))
        .hint(format!("Add a line {name} = ... inside the block."))
}

pub fn unsupported_argument<S: AsRef<str>>(
    argument: &Argument,
    arguments: &[S],
    blocks: &[S],
) -> Diagnostic {
    let name = &*argument.name;
    let error = Diagnostic::error(argument.name_span, "Unsupported argument")
        .detail(format!("There is no argument called {name} here."));
    if blocks.iter().any(|block| block.as_ref() == name) {
        return error.hint(format!(
            "It is a block: write {name} {{ ... }}, with no equals sign."
        ));
    }
    error.suggest(name, arguments)
}

pub fn unsupported_block<S: AsRef<str>>(
    block: &Block,
    arguments: &[S],
    blocks: &[S],
) -> Diagnostic {
    let kind = &*block.kind;
    let error = Diagnostic::error(block.header, "Unsupported block type")
        .detail(format!("There is no block called {kind} here."));
    if arguments.iter().any(|argument| argument.as_ref() == kind) {
        return error.hint(format!(
            "It is an argument: write {kind} = {{ ... }}, with an equals sign."
        ));
    }
    error.suggest(kind, blocks)
}

pub fn list_items(list: Expr, name: &str) -> Result<Vec<Expr>> {
    match list.kind {
        ExprKind::Tuple(items) => Ok(items),
        _ => Err(Diagnostic::error(list.span, "Invalid expression")
            .detail(format!(
                "{name} is read before anything is evaluated, so it must be a list written out in \
                 place."
            ))
            .hint(format!("Write {name} = [first, second]."))),
    }
}

pub fn literal_text(expr: &Expr, name: &str) -> Result<Name> {
    literal(expr, name, "a string", |value| {
        value.as_str().map(Name::from)
    })
}

pub fn literal<T>(
    expr: &Expr,
    name: &str,
    wanted: &str,
    read: impl Fn(&Value) -> Option<T>,
) -> Result<T> {
    let summary = match &expr.kind {
        ExprKind::Parenthesized(inner) => return literal(inner, name, wanted, read),
        ExprKind::Literal(value) => match read(value) {
            Some(found) => return Ok(found),
            None => "Unsuitable value type",
        },
        ExprKind::Call(_) => "Function calls not allowed",
        _ if expr.references(&[]).is_ok_and(|found| found.is_empty()) => "Unsuitable value type",
        _ => "Variables not allowed",
    };
    Err(Diagnostic::error(expr.span, summary).detail(format!(
        "{name} is read before anything is evaluated, so it must be {wanted}, written out in \
         place."
    )))
}
