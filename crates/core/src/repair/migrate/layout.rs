//! Keeps rewritten code as `terraform fmt` would have it.

use super::code::Code;
use crate::diagnostic::Span;
use crate::syntax::{Argument, Body};

/// Lines up the equals signs around `count` for its new name, if they were lined up before.
pub fn realign(code: &Code, body: &Body, count: &Argument) -> Vec<(Span, String)> {
    let between = |start: usize, end: usize| {
        code.text(Span {
            start,
            end,
            ..count.name_span
        })
    };
    let is_one_line = |argument: &Argument| {
        let value = code.text(argument.value.span);
        !value.contains('\n') || value.starts_with("<<") || argument.name_span == count.name_span
    };
    let are_adjacent = |one: &Argument, next: &Argument| {
        let breaks = between(one.value.span.end, next.name_span.start)
            .matches('\n')
            .count();
        breaks == 1 && is_one_line(one) && is_one_line(next)
    };
    let holds_count = |run: &&[Argument]| {
        run.iter()
            .any(|argument| argument.name_span == count.name_span)
    };
    let run = body
        .arguments
        .chunk_by(are_adjacent)
        .find(holds_count)
        .unwrap_or_default();
    let padding = |argument: &Argument| {
        let gap = between(argument.name_span.end, argument.value.span.start);
        gap.len() - gap.trim_start_matches(' ').len()
    };
    let column = |argument: &Argument| argument.name.chars().count() + padding(argument);
    if padding(count) == 0 || run.iter().any(|argument| column(argument) != column(count)) {
        return Vec::new();
    }
    let width = |argument: &Argument| match argument.name_span == count.name_span {
        true => "for_each".len(),
        false => argument.name.chars().count(),
    };
    let column = column(count).max("for_each ".len());
    let edit = |argument: &Argument| {
        let start = argument.name_span.end;
        let span = Span::new(argument.name_span.file, start..start + padding(argument));
        (span, " ".repeat(column - width(argument)))
    };
    run.iter().map(edit).collect()
}

/// Indents generated blocks, which are written with two spaces, as the block that `count` is in.
pub fn indented_like(code: &Code, count: &Argument, blocks: &str) -> String {
    let line = code.sources.place(count.name_span).source_line;
    let unit = &line[..line.len() - line.trim_start().len()];
    let unit = if unit.is_empty() { "  " } else { unit };
    let indent = |line: &str| {
        let text = line.trim_start_matches(' ');
        unit.repeat((line.len() - text.len()) / 2) + text
    };
    blocks.split_inclusive('\n').map(indent).collect()
}
