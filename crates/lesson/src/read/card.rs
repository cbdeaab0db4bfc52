//! The edit in brief, for a sample's card.

use crate::{CardLine, Files, LineKind};
use similar::{ChangeTag, TextDiff};

/// A longer diff is better read in the editor.
const MOST_LINES: usize = 12;

pub(super) fn line(kind: LineKind, text: impl Into<String>) -> CardLine {
    CardLine {
        kind,
        text: text.into(),
    }
}

/// The lines that differ, without the indentation that they share.
pub(super) fn diff(before: &Files, after: &Files) -> Vec<CardLine> {
    let mut lines = Vec::new();
    for (path, new) in after {
        let old = before.get(path).map_or("", String::as_str);
        for change in TextDiff::from_lines(old, new.as_str()).iter_all_changes() {
            let text = change.value().trim_end();
            match change.tag() {
                _ if text.is_empty() => {}
                ChangeTag::Delete => lines.push(line(LineKind::Removed, text)),
                ChangeTag::Insert => lines.push(line(LineKind::Added, text)),
                ChangeTag::Equal => {}
            }
        }
    }

    let indents = lines
        .iter()
        .map(|line| line.text.bytes().take_while(|&b| b == b' ').count());
    let indent = indents.min().unwrap_or(0);
    for line in &mut lines {
        line.text.drain(..indent);
    }
    if lines.len() > MOST_LINES {
        let left_out = lines.split_off(MOST_LINES - 1).len();
        lines.push(line(LineKind::Note, format!("and {left_out} more lines")));
    }
    lines
}
