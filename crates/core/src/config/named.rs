//! Decodes `variable`, `output` and `check` blocks.

use super::Resource;
use super::reader::Reader;
use super::resource::depends_on;
use crate::address::Mode;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::syntax::{Block, Expr, Reference};
use crate::value::Marks;

const RESERVED_VARIABLE_NAMES: &[&str] = &[
    "source",
    "version",
    "providers",
    "count",
    "for_each",
    "lifecycle",
    "depends_on",
    "locals",
    "provider",
];

#[derive(Debug)]
pub struct Variable {
    pub header: Span,
    pub constraint: Option<Expr>,
    pub default: Option<Expr>,
    pub nullable: bool,
    /// Whether a module source may read it.
    pub constant: bool,
    pub sensitive: bool,
    pub ephemeral: bool,
    pub validations: Vec<Condition>,
}

#[derive(Debug)]
pub struct Output {
    pub header: Span,
    pub value: Expr,
    pub constraint: Option<Expr>,
    pub sensitive: bool,
    pub ephemeral: bool,
    pub depends_on: Vec<Reference>,
    pub preconditions: Vec<Condition>,
}

#[derive(Debug)]
pub struct Check {
    pub assertions: Vec<Condition>,
}

/// A `validation`, `precondition`, `postcondition` or `assert` block.
#[derive(Debug)]
pub struct Condition {
    pub condition: Expr,
    pub message: Expr,
}

impl Variable {
    pub fn decode(block: Block) -> Result<Self> {
        let header = block.header;
        let name = &*block.labels[0];
        if RESERVED_VARIABLE_NAMES.contains(&name) {
            return Err(
                Diagnostic::error(header, "Invalid variable name").detail(format!(
                    "{name} has a meaning of its own in a module block, so no variable can have \
                     that name."
                )),
            );
        }
        let mut reader = Reader::block(block);
        let variable = Self {
            header,
            constraint: reader.written("type")?,
            default: reader.argument("default"),
            nullable: reader.flag("nullable")?.unwrap_or(true),
            constant: reader.flag("const")?.unwrap_or(false),
            sensitive: reader.flag("sensitive")?.unwrap_or(false),
            ephemeral: reader.flag("ephemeral")?.unwrap_or(false),
            validations: Condition::all(&mut reader, "validation")?,
        };
        for name in ["description", "deprecated"] {
            reader.argument(name);
        }
        reader.finish().map(|()| variable)
    }

    /// The marks that it puts on its value.
    pub fn marks(&self) -> Marks {
        Marks::SENSITIVE.when(self.sensitive) | Marks::EPHEMERAL.when(self.ephemeral)
    }
}

impl Output {
    pub fn decode(block: Block) -> Result<Self> {
        let header = block.header;
        let mut reader = Reader::block(block);
        let output = Self {
            header,
            value: reader.required("value")?,
            constraint: reader.written("type")?,
            sensitive: reader.flag("sensitive")?.unwrap_or(false),
            ephemeral: reader.flag("ephemeral")?.unwrap_or(false),
            depends_on: depends_on(&mut reader)?,
            preconditions: Condition::all(&mut reader, "precondition")?,
        };
        for name in ["description", "deprecated"] {
            reader.argument(name);
        }
        reader.finish().map(|()| output)
    }

    /// The marks that it puts on its value.
    pub fn marks(&self) -> Marks {
        Marks::SENSITIVE.when(self.sensitive) | Marks::EPHEMERAL.when(self.ephemeral)
    }
}

impl Check {
    /// The check, and the data source that is declared inside it.
    pub fn decode(block: Block) -> Result<(Self, Vec<Resource>)> {
        let header = block.header;
        let mut reader = Reader::block(block);
        let scoped = |block| {
            Resource::decode(Mode::Data, block).map(|data| Resource {
                in_check: true,
                ..data
            })
        };
        let data = reader
            .blocks("data", &["type", "name"])?
            .into_iter()
            .map(scoped)
            .collect::<Result<_>>()?;
        let assertions = Condition::all(&mut reader, "assert")?;
        reader.finish()?;
        if assertions.is_empty() {
            return Err(Diagnostic::error(header, "Zero assert blocks")
                .detail("A check needs at least one assert block."));
        }
        Ok((Self { assertions }, data))
    }
}

impl Condition {
    pub fn all(reader: &mut Reader, kind: &'static str) -> Result<Vec<Self>> {
        let decode = |block| {
            let mut reader = Reader::block(block);
            let condition = reader.required("condition")?;
            let message = reader.required("error_message")?;
            if kind != "validation" && condition.references(&[])?.is_empty() {
                return Err(Diagnostic::error(
                    condition.span,
                    format!("Invalid {kind} expression"),
                )
                .detail("This condition refers to nothing, so it checks nothing."));
            }
            reader.finish().map(|()| Self { condition, message })
        };
        reader.blocks(kind, &[])?.into_iter().map(decode).collect()
    }

    pub fn expressions(&self) -> [&Expr; 2] {
        [&self.condition, &self.message]
    }
}
