//! Decodes a block's `count`, `for_each` or `enabled`, which decide its instances.

use super::reader::Reader;
use crate::diagnostic::{Diagnostic, Result};
use crate::syntax::{Body, Expr};

#[derive(Debug)]
pub enum Repetition {
    Single,
    Count(Expr),
    ForEach(Expr),
    /// OpenTofu's `lifecycle { enabled = … }`: one instance with no key, or none.
    Enabled(Expr),
}

impl Repetition {
    /// Takes `enabled` out of a `lifecycle` block, and the block too if that leaves it empty.
    pub(super) fn take_enabled(body: &mut Body) -> Option<Expr> {
        let at = body.blocks.iter().position(|it| &*it.kind == "lifecycle")?;
        let lifecycle = &mut body.blocks[at].body;
        let mut arguments = lifecycle.arguments.iter();
        let position = arguments.position(|it| &*it.name == "enabled")?;
        let enabled = lifecycle.arguments.remove(position).value;
        if lifecycle.is_empty() {
            body.blocks.remove(at);
        }
        Some(enabled)
    }

    pub(super) fn decode(reader: &mut Reader, enabled: Option<Expr>) -> Result<Self> {
        let given = [
            reader.argument("count").map(Self::Count),
            reader.argument("for_each").map(Self::ForEach),
            enabled.map(Self::Enabled),
        ];
        let mut given = given.into_iter().flatten();
        let (first, second) = (given.next().unwrap_or(Self::Single), given.next());
        let Some(second) = second else {
            return Ok(first);
        };
        let summary = format!(
            "Invalid combination of \"{}\" and \"{}\"",
            first.keyword(),
            second.keyword()
        );
        Err(Diagnostic::error(second.expression().map(|it| it.span), summary)
            .detail("Each decides which instances there are, so a block takes only one of the two.")
            .hint(
                "To switch a for_each off, give it an empty collection: var.enabled ? var.items : \
                 {}.",
            ))
    }

    pub fn expression(&self) -> Option<&Expr> {
        match self {
            Self::Single => None,
            Self::Count(expr) | Self::ForEach(expr) | Self::Enabled(expr) => Some(expr),
        }
    }

    /// Whether its instances have keys.
    pub fn has_keys(&self) -> bool {
        matches!(self, Self::Count(_) | Self::ForEach(_))
    }

    pub fn keyword(&self) -> &'static str {
        match self {
            Self::Single => "",
            Self::Count(_) => "count",
            Self::ForEach(_) => "for_each",
            Self::Enabled(_) => "enabled",
        }
    }
}
