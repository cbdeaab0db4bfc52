//! The text that is being parsed, with what is needed to turn its offsets into spans in its file.

use crate::diagnostic::{Diagnostic, FileId, Result, Span};
use crate::limits;
use std::ops::Range;

pub(super) struct Input<'a> {
    pub text: &'a str,
    /// What the text was read from. If escapes make that longer, it is the span of every part.
    origin: Span,
}

impl<'a> Input<'a> {
    pub fn file(file: FileId, text: &'a str) -> Self {
        let origin = Span::new(file, 0..text.len());
        Input { text, origin }
    }

    /// The contents of the JSON string that stands, with its quotes, at `quoted`.
    pub fn json_string(text: &'a str, quoted: Span) -> Self {
        let origin = Span::new(quoted.file, quoted.start + 1..quoted.end.saturating_sub(1));
        Input { text, origin }
    }

    pub fn span(&self, bytes: Range<usize>) -> Span {
        let Span { file, start, end } = self.origin;
        if start + self.text.len() == end {
            Span::new(file, start + bytes.start..start + bytes.end)
        } else {
            self.origin
        }
    }

    /// The offset after any byte order mark.
    pub fn content_start(&self) -> usize {
        let content = self.text.strip_prefix('\u{feff}').unwrap_or(self.text);
        self.text.len() - content.len()
    }

    pub fn line_at(&self, offset: usize) -> &'a str {
        let start = self.text[..offset].rfind('\n').map_or(0, |at| at + 1);
        self.text[start..].lines().next().unwrap_or_default()
    }

    pub fn line_number(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    pub fn error(&self, bytes: Range<usize>, summary: &str) -> Diagnostic {
        Diagnostic::error(self.span(bytes), summary)
    }

    pub fn check_size(&self) -> Result<()> {
        check_size(self.text.len(), || self.span(0..0))
    }

    pub fn too_deep(&self, bytes: Range<usize>) -> Diagnostic {
        self.error(bytes, "Nested too deeply")
            .detail(format!(
                "planlab reads at most {} levels of blocks, brackets and conditionals.",
                limits::SYNTAX_DEPTH
            ))
            .hint("Move an inner part to a local value.")
    }
}

pub fn check_size(bytes: usize, start: impl FnOnce() -> Span) -> Result<()> {
    if bytes <= limits::SOURCE_BYTES {
        return Ok(());
    }
    Err(Diagnostic::error(start(), "File too large").detail(format!(
        "planlab reads at most {} MB of configuration from one file.",
        limits::SOURCE_BYTES / 1_000_000
    )))
}
