//! Errors, warnings and notes, placed in the user's files.

use serde::{Deserialize, Serialize};
use std::ops::Range;

/// How much a [`Message`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Severity {
    /// There is no plan.
    Error,
    /// There is a plan, but probably not the one that was meant.
    Warning,
    /// Part of the plan rests on less than a recorded fact.
    Note,
}

/// Something that the user should be told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Message {
    pub severity: Severity,
    /// Terraform's own summary line where it has one, so that it can be searched for.
    pub summary: String,
    /// What is wrong, in our words.
    pub detail: String,
    /// What to try.
    pub hint: Option<String>,
    pub place: Option<Place>,
}

/// A stretch of one file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    pub file: String,
    /// Byte offsets in the file, always on character boundaries.
    pub bytes: Range<usize>,
    /// Lines and columns count from 1; columns count characters.
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
    /// The first line, cut short if it is very long. It is empty where the line could show a
    /// secret, as any line of a variable file could.
    pub source_line: String,
}

impl Message {
    /// An error that points into no file.
    pub fn error(summary: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            summary: summary.into(),
            detail: detail.into(),
            hint: None,
            place: None,
        }
    }
}
