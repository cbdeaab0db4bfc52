//! `regex`, `regexall` and `replace`.

use super::matcher::{Matcher, compile};
use super::{Arguments, Function, Kind, Param};
use crate::diagnostic::Result;
use crate::value::{Name, Type, Value};
use regex_lite::{Captures, Regex};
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

fn searcher(args: &Arguments) -> Result<Rc<Matcher>> {
    let matcher = compile(args, args.string(0))?.map_err(|problem| args.invalid(0, problem))?;
    let regex = &matcher.regex;
    let named = regex.capture_names().flatten().count();
    if named > 0 && named < regex.captures_len() - 1 {
        return Err(args
            .invalid(0, "it mixes named and unnamed groups")
            .hint("Write (?:...) for a group that captures nothing."));
    }
    Ok(matcher)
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
    let matcher = searcher(args)?;
    let regex = &matcher.regex;
    if !args[1].is_known() {
        return Ok(Value::unknown_not_null(groups(regex, None).ty()));
    }
    let captures = matcher
        .matches(args, args.string(1))
        .next()
        .transpose()?
        .ok_or_else(|| {
            args.failed("the pattern matches no part of the text")
                .hint("To test for a match, write can(regex(...)).")
        })?;
    Ok(groups(regex, Some(&captures)))
}

fn regexall(args: &Arguments) -> Result<Value> {
    let matcher = searcher(args)?;
    let regex = &matcher.regex;
    let element = groups(regex, None).ty();
    if !args[1].is_known() {
        return Ok(Value::unknown_not_null(Type::list(element)));
    }
    let matches = matcher
        .matches(args, args.string(1))
        .map(|captures| Ok(groups(regex, Some(&captures?))));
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
    let matcher = compile(args, pattern)?.map_err(|problem| args.failed_at(1, problem))?;

    let references = replacement.matches('$').count() as u64;
    let (mut replaced, mut copied) = (String::new(), 0);
    for captures in matcher.matches(args, text) {
        let captures = captures?;
        let found = captures.get(0).map_or(0..0, |found| found.range());
        args.reserve(replaced.len() as u64 + references * found.len() as u64)?;
        args.charge(references + replacement.len() as u64 / 32)?;
        replaced.push_str(&text[copied..found.start]);
        captures.expand(replacement, &mut replaced);
        copied = found.end;
    }
    Ok((replaced + &text[copied..]).into())
}
