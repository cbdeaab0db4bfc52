//! Checks the `required_version` of a `terraform` block.
//!
//! Whoever pins an earlier release runs that release, and it plans the same language. So only a
//! constraint that no release up to ours can meet is refused.

use crate::config::reader::literal;
use crate::config::version::allows;
use crate::diagnostic::{Diagnostic, Result};
use crate::syntax::Block;
use crate::value::{Type, convert};

/// The minor version of the Terraform 1 that planlab follows.
const OUR_MINOR: u32 = 15;

/// No series has had more patch releases.
const LAST_PATCH: u32 = 31;

pub fn check(settings: &Block) -> Result<()> {
    let Some(argument) = settings.body.argument("required_version") else {
        return Ok(());
    };
    let span = argument.value.span;
    let constraint = literal(&argument.value, &argument.name, "a string", |value| {
        Some(convert(value, &Type::String).ok()?.as_str()?.to_owned())
    })?;
    if allows(&constraint, "1.0.0").is_none() {
        return Err(Diagnostic::error(span, "Invalid version constraint")
            .detail("This is not a constraint on version numbers.")
            .hint("Write one such as \">= 1.5, < 2.0\" or \"~> 1.9\"."));
    }
    let is_prerelease = constraint.contains('-');
    if is_prerelease || releases().any(|release| allows(&constraint, &release) == Some(true)) {
        return Ok(());
    }
    Err(
        Diagnostic::error(span, "Unsupported Terraform Core version")
            .detail(format!(
                "planlab plans as Terraform 1.{OUR_MINOR} does, and no release from 0.12 to that \
                 one meets this constraint."
            ))
            .hint("If the configuration needs nothing newer, lower the constraint."),
    )
}

/// Newest first, back to the first one with today's syntax.
fn releases() -> impl Iterator<Item = String> {
    let ones = (0..=OUR_MINOR).rev().map(|minor| (1, minor));
    let series = ones.chain((12..=15).rev().map(|minor| (0, minor)));
    series.flat_map(|(major, minor)| {
        (0..=LAST_PATCH).map(move |patch| format!("{major}.{minor}.{patch}"))
    })
}
