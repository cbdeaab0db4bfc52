//! Functions that make one list from others.

use super::{Arguments, Cost, Function, Kind, Param};
use crate::collections::{HashSet, Sort};
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::equality::Range;
use crate::eval::evaluator::anything;
use crate::value::{Data, Marks, Type, Unknown, Value, convert, fingerprint, unify};
use std::borrow::Cow;

pub(super) const LIST: Param = Param::any("list").unknown().marked_inside().loses_marks();

pub const FUNCTIONS: &[Function] = &[
    Function::new("concat", &[], Kind::Any, concat)
        .rest(Param::any("lists").unknown().marked_inside().loses_marks()),
    Function::new("flatten", &[LIST.partly_unknown()], Kind::Any, flatten),
    Function::new(
        "compact",
        &[Param::new("list", Kind::STRINGS)],
        Kind::STRINGS,
        |args| {
            let kept = args
                .items(0)
                .iter()
                .filter(|item| item.as_str().is_some_and(|text| !text.is_empty()));
            Ok(Value::list(Type::String, kept.cloned().collect()))
        },
    ),
    Function::new(
        "distinct",
        &[Param::list("list").unknown()],
        Kind::Any,
        distinct,
    ),
    Function::new(
        "chunklist",
        &[
            Param::list("list").unknown().marked_inside().loses_marks(),
            Param::number("size").unknown().loses_marks(),
        ],
        Kind::Any,
        chunklist,
    ),
    Function::new("reverse", &[LIST], Kind::Any, reverse),
    Function::new(
        "slice",
        &[
            LIST,
            Param::number("start").unknown(),
            Param::number("end").unknown(),
        ],
        Kind::Any,
        slice,
    )
    .cost(Cost::Constant),
    Function::new(
        "sort",
        &[Param::new("list", Kind::STRINGS).unknown()],
        Kind::STRINGS,
        sort,
    ),
    Function::new(
        "matchkeys",
        &[
            Param::list("values").unknown(),
            Param::list("keys").unknown(),
            Param::list("wanted").unknown(),
        ],
        Kind::Any,
        matchkeys,
    ),
];

/// The elements of a sequence. Those of an unknown tuple are unknowns of their types.
pub(super) fn elements(sequence: &Value) -> Option<Cow<'_, [Value]>> {
    match sequence.as_unknown().map(|unknown| &unknown.ty) {
        Some(Type::Tuple(types)) => Some(types.iter().cloned().map(Value::unknown).collect()),
        _ => sequence.items().map(Cow::from),
    }
}

/// A result that is unknown, though of the same type, if any argument is.
pub(super) fn known_if_arguments_are(args: &Arguments, result: Value) -> Value {
    if args.iter().all(Value::is_known) {
        result
    } else {
        Value::unknown_not_null(result.ty())
    }
}

/// Refuses anything but a list or tuple.
pub(super) fn ordered<'a>(
    args: &Arguments<'a>,
    at: usize,
    blame: fn(&Arguments<'a>, usize, String) -> Diagnostic,
) -> Result<()> {
    let error = || blame(args, at, args.needs(at, "a list"));
    match args[at].ty() {
        Type::List(_) | Type::Tuple(_) => Ok(()),
        Type::Set(_) => Err(error().hint("A set has no order. Wrap it in tolist(...).")),
        Type::Map(_) | Type::Object(_) => Err(error().hint("Take its keys(...) or values(...).")),
        _ => Err(error()),
    }
}

fn concat(args: &Arguments) -> Result<Value> {
    if args.is_empty() {
        return Err(args.failed("it needs at least one list"));
    }
    (0..args.len()).try_for_each(|at| ordered(args, at, Arguments::invalid))?;
    args.reserve(args.iter().map(Value::weight).sum())?;
    let count: usize = args.iter().filter_map(Value::member_count).sum();
    args.charge(count as u64)?;
    let types: Option<Vec<Type>> = args
        .iter()
        .map(|list| list.ty().element().cloned())
        .collect();
    let lists: Option<Vec<Cow<[Value]>>> = args.iter().map(elements).collect();
    let result = match (types.and_then(|types| unify(&types)), lists) {
        (Some(element), None) => Value::unknown_not_null(Type::list(element)),
        (Some(element), Some(lists)) => {
            args.convert(0, &Value::tuple(lists.concat()), &Type::list(element))?
        }
        (None, Some(lists)) => Value::tuple(lists.concat()),
        (None, None) => anything(),
    };
    Ok(known_if_arguments_are(args, result))
}

fn flatten(args: &Arguments) -> Result<Value> {
    /// `None` if the length is unknown.
    fn gather(sequence: &Value, flat: &mut Vec<Value>, marks: &mut Marks) -> Option<()> {
        *marks |= sequence.marks();
        let mut known = sequence.has_known_length();
        for item in sequence.members() {
            let nests = match item.data() {
                Data::Unknown(unknown) => unknown.ty == Type::Dynamic || unknown.ty.is_sequence(),
                _ => item.items().is_some(),
            };
            if nests {
                known &= gather(item, flat, marks).is_some();
            } else {
                flat.push(item.clone());
            }
        }
        known.then_some(())
    }
    if args[0].items().is_none() {
        return Err(args.failed_at(0, args.needs(0, "a list or set")));
    }
    let (mut flat, mut marks) = (Vec::new(), Marks::NONE);
    let known = gather(&args[0], &mut flat, &mut marks);
    Ok(known
        .map_or_else(anything, |()| Value::tuple(flat))
        .with_marks(marks))
}

fn distinct(args: &Arguments) -> Result<Value> {
    if !args[0].is_wholly_known() {
        return Ok(Value::unknown_not_null(args[0].ty()));
    }
    let mut seen = HashSet::default();
    let firsts = args
        .items(0)
        .iter()
        .filter(|item| seen.insert(fingerprint(item)));
    Ok(Value::list(args.element_type(0), firsts.cloned().collect()))
}

fn chunklist(args: &Arguments) -> Result<Value> {
    let size = match args.count(1)? {
        0 => usize::MAX,
        size => size,
    };
    let chunks = args
        .items(0)
        .chunks(size)
        .map(|chunk| Value::list(args.element_type(0), chunk.to_vec()));
    Ok(known_if_arguments_are(
        args,
        Value::list(args[0].ty(), chunks.collect()),
    ))
}

/// A tuple if the first argument is one, and otherwise a list.
fn like_first(args: &Arguments, items: Vec<Value>) -> Value {
    let result = match args[0].ty().element() {
        Some(element) => Value::list(element.clone(), items),
        None => Value::tuple(items),
    };
    known_if_arguments_are(args, result)
}

fn reverse(args: &Arguments) -> Result<Value> {
    if !args[0].ty().is_sequence() {
        let error = args.invalid(0, args.needs(0, "a list"));
        return Err(if args[0].ty() == Type::String {
            error.hint("For a string, use strrev.")
        } else {
            error
        });
    }
    let items = elements(&args[0]).unwrap_or_default();
    Ok(like_first(args, items.iter().rev().cloned().collect()))
}

fn slice(args: &Arguments) -> Result<Value> {
    ordered(args, 0, Arguments::invalid)?;
    let items = elements(&args[0]);
    let position = |at: usize| match args[at].as_number().map(|number| number.to_i64()) {
        None => Ok(None),
        Some(Some(position @ 0..))
            if items
                .as_ref()
                .is_none_or(|items| position <= items.len() as i64) =>
        {
            Ok(Some(position as usize))
        }
        Some(_) => Err(args.invalid(
            at,
            "it must be a whole number from 0 to the length of the list",
        )),
    };
    match (position(1)?, position(2)?, &items) {
        (Some(start), Some(end), _) if start > end => Err(args.invalid(1, "it is after the end")),
        (Some(start), Some(end), Some(items)) => {
            args.charge((end - start) as u64)?;
            Ok(like_first(args, items[start..end].to_vec()))
        }
        _ if args[0].ty().element().is_some() => Ok(Value::unknown_not_null(args[0].ty())),
        _ => Ok(anything()),
    }
}

fn sort(args: &Arguments) -> Result<Value> {
    if !args[0].is_wholly_known() {
        return Ok(Range::of(&args[0]).bounding(Unknown::not_null(args[0].ty())));
    }
    let texts: Option<Vec<&str>> = args.items(0).iter().map(Value::as_str).collect();
    let mut texts = texts.ok_or_else(|| args.failed_at(0, "an element is null"))?;
    texts.order();
    Ok(Value::list(
        Type::String,
        texts.into_iter().map(Value::from).collect(),
    ))
}

fn matchkeys(args: &Arguments) -> Result<Value> {
    let mismatch = || args.failed("the keys and the wanted keys must be of one type");
    let ty = unify(&[args[1].ty(), args[2].ty()]).ok_or_else(mismatch)?;
    if args.iter().all(Value::is_known) && args.items(0).len() != args.items(1).len() {
        return Err(args.failed("there must be as many keys as values"));
    }
    if !args.iter().all(Value::is_wholly_known) {
        return Ok(Value::unknown_not_null(args[0].ty()));
    }
    let keys = convert(&args[1], &ty).map_err(|_| mismatch())?;
    let wanted = convert(&args[2], &ty).map_err(|_| mismatch())?;
    let wanted: HashSet<String> = wanted.members().map(fingerprint).collect();
    let matching = keys
        .members()
        .zip(args.items(0))
        .filter(|(key, _)| wanted.contains(&fingerprint(key)));
    Ok(Value::list(
        args.element_type(0),
        matching.map(|(_, value)| value.clone()).collect(),
    ))
}
