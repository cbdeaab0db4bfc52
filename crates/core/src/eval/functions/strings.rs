//! Functions on strings. Where they count characters, they count what a reader sees as one.

use super::{Arguments, Function, Kind, Param};
use crate::collections::HashSet;
use crate::diagnostic::Result;
use crate::eval::equality::answer;
use crate::value::{Type, Value};
use unicode_segmentation::UnicodeSegmentation;

const TEXT: Param = Param::string("text");
const PREFIX: Param = Param::string("prefix");
const SUFFIX: Param = Param::string("suffix");
const SEPARATOR: Param = Param::string("separator");

pub const FUNCTIONS: &[Function] = &[
    Function::new("chomp", &[TEXT], Kind::String, |args| {
        Ok(args.string(0).trim_end_matches(['\r', '\n']).into())
    }),
    Function::new("upper", &[TEXT], Kind::String, |args| {
        Ok(args.string(0).chars().map(upper).collect::<String>().into())
    }),
    Function::new("lower", &[TEXT], Kind::String, |args| {
        let lower = |character: char| character.to_lowercase().next();
        Ok(String::from_iter(args.string(0).chars().filter_map(lower)).into())
    }),
    Function::new("title", &[TEXT], Kind::String, title),
    Function::new("strrev", &[TEXT], Kind::String, |args| {
        Ok(String::from_iter(args.string(0).graphemes(true).rev()).into())
    }),
    Function::new(
        "startswith",
        &[TEXT.unknown(), PREFIX],
        Kind::Bool,
        startswith,
    ),
    Function::new("endswith", &[TEXT, SUFFIX], Kind::Bool, |args| {
        Ok(args.string(0).ends_with(args.string(1)).into())
    }),
    Function::new(
        "strcontains",
        &[TEXT, Param::string("part")],
        Kind::Bool,
        |args| Ok(args.string(0).contains(args.string(1)).into()),
    ),
    Function::new(
        "trim",
        &[TEXT, Param::string("characters")],
        Kind::String,
        |args| {
            let unwanted: HashSet<char> = args.string(1).chars().collect();
            Ok(args
                .string(0)
                .trim_matches(|character| unwanted.contains(&character))
                .into())
        },
    ),
    Function::new("trimprefix", &[TEXT, PREFIX], Kind::String, |args| {
        let text = args.string(0);
        Ok(text.strip_prefix(args.string(1)).unwrap_or(text).into())
    }),
    Function::new("trimsuffix", &[TEXT, SUFFIX], Kind::String, |args| {
        let text = args.string(0);
        Ok(text.strip_suffix(args.string(1)).unwrap_or(text).into())
    }),
    Function::new("trimspace", &[TEXT], Kind::String, |args| {
        Ok(args.string(0).trim().into())
    }),
    Function::new(
        "indent",
        &[Param::number("spaces"), TEXT],
        Kind::String,
        indent,
    ),
    Function::new(
        "substr",
        &[TEXT, Param::number("offset"), Param::number("length")],
        Kind::String,
        substr,
    ),
    Function::new("split", &[SEPARATOR, TEXT], Kind::STRINGS, split),
    Function::new("join", &[SEPARATOR], Kind::String, join)
        .rest(Param::new("lists", Kind::STRINGS)),
];

/// One character for one, so `ß` stays as it is.
fn upper(character: char) -> char {
    let mut capitals = character.to_uppercase();
    let single = capitals.len() == 1;
    capitals.next().filter(|_| single).unwrap_or(character)
}

fn title(args: &Arguments) -> Result<Value> {
    let mut starts_word = true;
    let titled = args.string(0).chars().map(|character| {
        let titled = if starts_word {
            upper(character)
        } else {
            character
        };
        let in_word =
            character.is_ascii_alphanumeric() || character == '_' || !character.is_ascii();
        starts_word = !in_word || character.is_whitespace();
        titled
    });
    Ok(titled.collect::<String>().into())
}

fn startswith(args: &Arguments) -> Result<Value> {
    let wanted = args.string(1);
    Ok(answer(match args[0].as_unknown() {
        Some(unknown) if unknown.prefix.len() < wanted.len() => None,
        Some(unknown) => Some(unknown.prefix.starts_with(wanted)),
        None => Some(args.string(0).starts_with(wanted)),
    }))
}

fn indent(args: &Arguments) -> Result<Value> {
    let (spaces, text) = (args.count(0)?, args.string(1));
    args.reserve((spaces as u64).saturating_mul(text.split('\n').count() as u64))?;
    Ok(text
        .replace('\n', &format!("\n{}", " ".repeat(spaces)))
        .into())
}

fn substr(args: &Arguments) -> Result<Value> {
    let (offset, length) = (args.whole(1)?, args.whole(2)?);
    let characters = || args.string(0).graphemes(true);
    let start = if offset < 0 {
        (offset + characters().count() as i64).max(0)
    } else {
        offset
    };
    // Counting from the end, Terraform takes a length of zero to mean all the rest.
    let length = if offset < 0 && length == 0 {
        -1
    } else {
        length
    };
    let at_most = |count: i64| usize::try_from(count).unwrap_or(usize::MAX);
    Ok(characters()
        .skip(at_most(start))
        .take(at_most(length))
        .collect::<String>()
        .into())
}

fn split(args: &Arguments) -> Result<Value> {
    let (separator, text) = (args.string(0), args.string(1));
    let pieces = || {
        text.split(separator)
            .filter(|piece| !separator.is_empty() || !piece.is_empty())
    };
    args.reserve(pieces().count() as u64 * 32)?;
    Ok(Value::list(
        Type::String,
        pieces().map(Value::from).collect(),
    ))
}

fn join(args: &Arguments) -> Result<Value> {
    if args.len() < 2 {
        return Err(args.failed("it needs a list to join"));
    }
    let mut pieces = Vec::new();
    for at in 1..args.len() {
        for item in args.items(at) {
            pieces.push(item.as_str().ok_or_else(|| {
                args.invalid(at, "an element is null")
                    .hint("Drop nulls first with compact(...).")
            })?);
        }
    }
    args.reserve(pieces.len() as u64 * args.string(0).len() as u64)?;
    Ok(pieces.join(args.string(0)).into())
}
