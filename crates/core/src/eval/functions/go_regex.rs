//! Go's dialect of regular expressions, in regex-lite's.

use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, PropertyParser};
use std::fmt::Write;

/// Rewrites what Go reads differently from regex-lite.
pub fn from_go_syntax(pattern: &str) -> String {
    let mut written = String::new();
    // Where the members of the open character class start.
    let mut class_start = None;
    let mut rest = pattern;
    while let Some(character) = rest.chars().next() {
        let in_class = class_start.is_some();
        let mut after = &rest[character.len_utf8()..];
        match character {
            '\\' => after = escape(after, in_class, &mut written),
            '[' if !in_class => {
                written.push('[');
                class_start = Some(written.len() + usize::from(after.starts_with('^')));
            }
            '[' if after.starts_with(':') && after.contains(":]") => {
                let (name, later) = after.split_once(":]").unwrap_or_default();
                written.extend(["[", name, ":]"]);
                after = later;
            }
            ']' if class_start.is_some_and(|start| written.len() > start) => {
                written.push(']');
                class_start = None;
            }
            '[' | ']' | '&' | '~' if in_class => written.extend(['\\', character]),
            '-' if in_class
                && (written.ends_with('-')
                    || ends_with_class(&pattern[..pattern.len() - rest.len()])) =>
            {
                written.push_str("\\-");
            }
            '{' if !in_class && !is_repetition(after) => written.push_str("\\{"),
            _ => written.push(character),
        }
        rest = after;
    }
    written
}

/// After `\w` or its like, a hyphen cannot be making a range.
fn ends_with_class(before: &str) -> bool {
    let last_escape = before.rsplit_once('\\').map_or("", |(_, escape)| escape);
    let is_named =
        last_escape.starts_with("p{") && last_escape.find('}') == Some(last_escape.len() - 1);
    is_named
        || matches!(last_escape, "w" | "d" | "s" | "W" | "D" | "S" | "pL" | "pN")
        || before.ends_with(":]")
}

fn is_repetition(after_brace: &str) -> bool {
    let rest = after_brace
        .trim_start_matches(|character: char| character.is_ascii_digit() || character == ',');
    after_brace.starts_with(|character: char| character.is_ascii_digit()) && rest.starts_with('}')
}

/// Writes the escape that `rest` starts with, after its backslash, and returns what follows.
fn escape<'a>(rest: &'a str, in_class: bool, written: &mut String) -> &'a str {
    let (letter, after) = rest.split_at(rest.ceil_char_boundary(1));
    let (name, after_name) = match after
        .strip_prefix('{')
        .and_then(|name| name.split_once('}'))
    {
        Some(braced) => braced,
        None => after.split_at(after.ceil_char_boundary(1)),
    };
    let is_category = matches!(letter, "p" | "P");
    let ranges = is_category.then(|| category_ranges(name, letter == "P"));
    match (letter, ranges.flatten()) {
        ("Q", _) => {
            let (literal, after) = after.split_once("\\E").unwrap_or((after, ""));
            written.push_str(&regex_lite::escape(literal));
            return after;
        }
        (_, Some(ranges)) => {
            written.extend(if in_class {
                ["", &ranges, ""]
            } else {
                ["[", &ranges, "]"]
            });
            return after_name;
        }
        ("<" | ">" | "_" | " ", _) => written.push_str(letter),
        _ => written.extend(["\\", letter]),
    }
    after
}

/// The general category with this name, or all else, as ranges. regex-lite has no Unicode tables.
fn category_ranges(name: &str, is_negated: bool) -> Option<String> {
    let group = PropertyParser::<GeneralCategoryGroup>::new().get_strict(name)?;
    let mut written = String::new();
    for run in CodePointMapData::<GeneralCategory>::new().iter_ranges() {
        if group.contains(run.value) != is_negated && run.value != GeneralCategory::Surrogate {
            let (first, last) = run.range.into_inner();
            let _ = write!(written, "\\x{{{first:x}}}-\\x{{{last:x}}}");
        }
    }
    Some(written)
}
