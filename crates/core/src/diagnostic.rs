//! Errors and warnings, and the source files that they point into.

use crate::report::{Message, Place, Severity};
use std::cell::OnceCell;
use std::rc::Rc;

/// In bytes. A whole file may stand on one line, which every message and row would copy.
const LONGEST_LINE: usize = 500;

/// Comparing two names takes the product of their lengths.
const LONGEST_TYPO: usize = 200;

pub type Result<T> = std::result::Result<T, Diagnostic>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

/// Byte offsets in a file as it was saved, byte order mark and all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(file: FileId, bytes: std::ops::Range<usize>) -> Self {
        Self {
            file,
            start: bytes.start,
            end: bytes.end,
        }
    }

    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Span) -> Span {
        Span {
            end: last.end,
            ..self
        }
    }
}

/// Boxed, so that a `Result` costs little on the path that succeeds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parts {
    pub severity: Severity,
    pub summary: String,
    pub detail: String,
    pub hint: Option<String>,
    pub span: Option<Span>,
}

impl std::ops::Deref for Diagnostic {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl Diagnostic {
    pub fn error(span: impl Into<Option<Span>>, summary: impl Into<String>) -> Self {
        Self::new(Severity::Error, span.into(), summary.into())
    }

    pub fn warning(span: impl Into<Option<Span>>, summary: impl Into<String>) -> Self {
        Self::new(Severity::Warning, span.into(), summary.into())
    }

    pub fn note(span: impl Into<Option<Span>>, summary: impl Into<String>) -> Self {
        Self::new(Severity::Note, span.into(), summary.into())
    }

    fn new(severity: Severity, span: Option<Span>, summary: String) -> Self {
        Self(Box::new(Parts {
            severity,
            summary,
            detail: String::new(),
            hint: None,
            span,
        }))
    }

    pub fn detail(mut self, detail: impl Into<String>) -> Self {
        self.0.detail = detail.into();
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    pub fn at(mut self, span: Span) -> Self {
        self.0.span = Some(span);
        self
    }

    /// Makes the hint "Did you mean ...?" when one of the names is close to what was typed.
    pub fn suggest<S: AsRef<str>>(self, typed: &str, names: impl IntoIterator<Item = S>) -> Self {
        match closest(typed, names) {
            Some(name) => self.hint(format!("Did you mean {}?", name.as_ref())),
            None => self,
        }
    }

    /// For a diagnostic whose span, if it has one, is in text that is no file.
    pub fn unplaced(&self) -> Message {
        Message {
            severity: self.severity,
            summary: self.summary.clone(),
            detail: self.detail.clone(),
            hint: self.hint.clone(),
            place: None,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// The name that a typing slip most likely stands for.
pub fn closest<S: AsRef<str>>(typed: &str, names: impl IntoIterator<Item = S>) -> Option<S> {
    if typed.len() > LONGEST_TYPO {
        return None;
    }
    let allowed = (typed.chars().count() / 3).clamp(1, 4);
    names
        .into_iter()
        .filter(|name| name.as_ref().len().abs_diff(typed.len()) <= allowed)
        .map(|name| (strsim::osa_distance(typed, name.as_ref()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

/// Every text that a span can point into.
#[derive(Debug, Default)]
pub struct Sources(Vec<Source>);

#[derive(Debug)]
struct Source {
    path: String,
    text: Rc<str>,
    line_starts: OnceCell<Vec<usize>>,
    /// Columns are then bytes, and need no counting.
    is_ascii: bool,
}

impl Sources {
    pub fn add(&mut self, path: &str, text: Rc<str>) -> FileId {
        self.0.push(Source {
            path: path.to_owned(),
            is_ascii: text.is_ascii(),
            text,
            line_starts: OnceCell::new(),
        });
        FileId(self.0.len() as u32 - 1)
    }

    fn source(&self, file: FileId) -> &Source {
        &self.0[file.0 as usize]
    }

    pub fn path(&self, file: FileId) -> &str {
        &self.source(file).path
    }

    pub fn text(&self, span: Span) -> &str {
        self.source(span.file)
            .text
            .get(span.start..span.end)
            .unwrap_or_default()
    }

    pub fn place(&self, span: Span) -> Place {
        let source = self.source(span.file);
        let start = source.text.floor_char_boundary(span.start);
        let end = source.text.ceil_char_boundary(span.end.max(start));
        let (line, column, line_start) = source.position(start);
        let (end_line, end_column, _) = source.position(end);
        let shown = source.text.floor_char_boundary(line_start + LONGEST_LINE);
        let source_line = source.text[line_start..shown]
            .lines()
            .next()
            .unwrap_or_default();
        Place {
            file: source.path.clone(),
            bytes: start..end,
            line,
            column,
            end_line,
            end_column,
            source_line: source_line.trim_start_matches('\u{feff}').to_owned(),
        }
    }

    pub fn message(&self, diagnostic: &Diagnostic) -> Message {
        Message {
            place: diagnostic.span.map(|span| self.place(span)),
            ..diagnostic.unplaced()
        }
    }
}

impl Source {
    /// The line and column of an offset, and the offset at which that line starts.
    fn position(&self, offset: usize) -> (usize, usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            let after_newlines = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(after_newlines).collect()
        });
        let line = starts.partition_point(|start| *start <= offset);
        let start = starts[line - 1];
        let before = self.text[start..offset].trim_start_matches('\u{feff}');
        let column = if self.is_ascii {
            before.len()
        } else {
            before.chars().count()
        };
        (line, column + 1, start)
    }
}
