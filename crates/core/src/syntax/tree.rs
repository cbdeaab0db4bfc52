//! Our own syntax tree, which is all that the rest of the core sees of a file.

use crate::diagnostic::Span;
use crate::value::{Name, Value};

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub arguments: Vec<Argument>,
    pub blocks: Vec<Block>,
    /// JSON cannot tell a block from an object, so all it holds are arguments until a reader who
    /// knows the schema calls `Argument::json_blocks`.
    pub from_json: bool,
}

impl Body {
    pub fn argument(&self, name: &str) -> Option<&Argument> {
        self.arguments.iter().find(|it| &*it.name == name)
    }

    pub fn is_empty(&self) -> bool {
        self.arguments.is_empty() && self.blocks.is_empty()
    }
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub name: Name,
    pub name_span: Span,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub kind: Name,
    pub labels: Vec<Name>,
    /// The kind and labels.
    pub header: Span,
    /// From the kind to the closing brace.
    pub span: Span,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// Null, a bool, a number, or a string with nothing interpolated.
    Literal(Value),
    /// Escapes, strip markers and heredoc indents are already applied. `"${x}"` alone is lowered
    /// to `Parenthesized(x)`, since it keeps the type of `x`.
    Template(Vec<TemplatePart>),
    Tuple(Vec<Expr>),
    /// A bare name used as a key is lowered to a string literal.
    Object(Vec<(Expr, Expr)>),
    Name(Name),
    /// `base` is never itself a traversal, and `steps` is never empty.
    Traversal {
        base: Box<Expr>,
        steps: Vec<Step>,
    },
    Call(Box<Call>),
    Unary(UnaryOperator, Box<Expr>),
    Binary(BinaryOperator, Box<Expr>, Box<Expr>),
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    For(Box<For>),
    Parenthesized(Box<Expr>),
}

#[derive(Clone, Debug)]
pub struct Step {
    pub kind: StepKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StepKind {
    Attribute(Name),
    Index(Expr),
    /// `[*]` or `.*`, with the steps that apply to each element.
    Splat(Vec<Step>),
}

#[derive(Clone, Debug)]
pub struct Call {
    /// With its namespace, if any: `provider::aws::arn_parse`.
    pub name: Name,
    pub name_span: Span,
    pub arguments: Vec<Expr>,
    pub expand_last: bool,
}

/// The `for key, value in collection` of an expression or a template directive.
#[derive(Clone, Debug)]
pub struct Loop {
    pub key_name: Option<Name>,
    pub value_name: Name,
    pub collection: Expr,
}

#[derive(Clone, Debug)]
pub struct For {
    pub head: Loop,
    /// Present when it builds an object.
    pub key: Option<Expr>,
    pub value: Expr,
    pub grouping: bool,
    pub condition: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum TemplatePart {
    Text(Name),
    Interpolation(Expr),
    If {
        condition: Expr,
        then: Vec<TemplatePart>,
        otherwise: Vec<TemplatePart>,
    },
    For {
        head: Loop,
        body: Vec<TemplatePart>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Negate,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}
