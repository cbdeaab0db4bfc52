//! Regular expressions.

use super::{Arguments, Function, Kind, Param};
use crate::diagnostic::Result;
use crate::value::{Name, Type, Value};
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, PropertyParser};
use regex_lite::{Captures, Regex};
use std::fmt::Write;
use std::rc::Rc;

const SEARCH: &[Param] = &[Param::string("pattern"), Param::string("text").unknown()];

pub const FUNCTIONS: &[Function] = &[
    Function::new("regex", SEARCH, Kind::Any, regex),
    Function::new("regexall", SEARCH, Kind::List(&Kind::Any), regexall),
    Function::new(
        "replace",
        &[
            Param::string("text"),
            Param::string("search"),
            Param::string("replacement"),
        ],
        Kind::String,
        replace,
    ),
];

/// Compiles a pattern once per run. The inner error says what is wrong with it.
pub(super) fn compile(
    args: &Arguments,
    pattern: &str,
) -> Result<std::result::Result<Rc<Regex>, String>> {
    let cache = &args.context.caches.patterns;
    if let Some(regex) = cache.borrow().get(pattern) {
        return Ok(Ok(regex.clone()));
    }
    let classes = pattern.matches("\\p").count() + pattern.matches("\\P").count();
    args.context.charge(
        100 + 4 * pattern.len() as u64 + 50_000 * classes as u64,
        args.span,
    )?;
    let regex = match Regex::new(&from_go_syntax(pattern)) {
        Ok(regex) => Rc::new(regex),
        Err(error) => {
            return Ok(Err(
                args.explain("it is not a valid regular expression", error)
            ));
        }
    };
    cache.borrow_mut().insert(pattern.to_owned(), regex.clone());
    Ok(Ok(regex))
}

/// Rewrites what Go reads differently from regex-lite.
fn from_go_syntax(pattern: &str) -> String {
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

/// Matching takes up to the product of the two lengths.
fn charge_search(args: &Arguments, pattern: &str, text: &str) -> Result<()> {
    args.context.charge(
        (1 + pattern.len() as u64 / 16) * text.len() as u64 / 2,
        args.span,
    )
}

fn searcher(args: &Arguments) -> Result<Rc<Regex>> {
    let regex = compile(args, args.string(0))?.map_err(|problem| args.invalid(0, problem))?;
    let named = regex.capture_names().flatten().count();
    if named > 0 && named < regex.captures_len() - 1 {
        return Err(args
            .invalid(0, "it mixes named and unnamed groups")
            .hint("Write (?:...) for a group that captures nothing."));
    }
    charge_search(args, args.string(0), args.string(1))?;
    Ok(regex)
}

/// The whole match if there are no groups, or else a tuple or object of the groups.
fn groups(regex: &Regex, captures: Option<&Captures>) -> Value {
    let group = |at: usize| {
        let found = captures.and_then(|captures| captures.get(at));
        found.map_or(Value::null(Type::String), |found| found.as_str().into())
    };
    let named = regex.capture_names().enumerate();
    let named = named.filter_map(|(at, name)| Some((Name::from(name?), group(at))));
    match regex.capture_names().nth(1) {
        None => group(0),
        Some(None) => Value::tuple((1..regex.captures_len()).map(group).collect()),
        Some(Some(_)) => Value::object(named.collect()),
    }
}

fn regex(args: &Arguments) -> Result<Value> {
    let regex = searcher(args)?;
    if !args[1].is_known() {
        return Ok(Value::unknown_not_null(groups(&regex, None).ty()));
    }
    let captures = regex.captures(args.string(1)).ok_or_else(|| {
        args.failed("the pattern matches no part of the text")
            .hint("To test for a match, write can(regex(...)).")
    })?;
    Ok(groups(&regex, Some(&captures)))
}

fn regexall(args: &Arguments) -> Result<Value> {
    let regex = searcher(args)?;
    let element = groups(&regex, None).ty();
    if !args[1].is_known() {
        return Ok(Value::unknown_not_null(Type::list(element)));
    }
    let matches = regex.captures_iter(args.string(1)).map(|captures| {
        args.context.charge(4 * captures.len() as u64, args.span)?;
        Ok(groups(&regex, Some(&captures)))
    });
    Ok(Value::list(element, matches.collect::<Result<_>>()?))
}

fn replace(args: &Arguments) -> Result<Value> {
    let (text, search, replacement) = (args.string(0), args.string(1), args.string(2));
    let Some(pattern) = search
        .strip_prefix('/')
        .and_then(|rest| rest.strip_suffix('/'))
    else {
        args.reserve(text.matches(search).count() as u64 * replacement.len() as u64)?;
        return Ok(text.replace(search, replacement).into());
    };
    let regex = compile(args, pattern)?.map_err(|problem| args.failed_at(1, problem))?;
    charge_search(args, pattern, text)?;
    let references = replacement.matches('$').count() as u64;
    let (mut replaced, mut copied) = (String::new(), 0);
    for captures in regex.captures_iter(text) {
        let found = captures.get(0).map_or(0..0, |found| found.range());
        args.reserve(replaced.len() as u64 + references * found.len() as u64)?;
        replaced.push_str(&text[copied..found.start]);
        captures.expand(replacement, &mut replaced);
        copied = found.end;
    }
    Ok((replaced + &text[copied..]).into())
}
