//! Functions that ask something of a collection, or pick one value from several.

use super::lists::{self, elements, ordered};
use super::{Arguments, Cost, Function, Kind, Param};
use crate::diagnostic::Result;
use crate::eval::equality::{Range, answer, equals};
use crate::eval::evaluator::anything;
use crate::value::{Data, Type, Unknown, Value, unify};
use unicode_segmentation::UnicodeSegmentation;

const FLAGS: &[Param] = &[Param::new("list", Kind::List(&Kind::Bool)).partly_unknown()];
const SEARCH: &[Param] = &[
    Param::any("list").partly_unknown(),
    Param::any("value").partly_unknown(),
];

pub const FUNCTIONS: &[Function] = &[
    Function::new(
        "length",
        &[Param::any("value").any_unknown().marked_inside()],
        Kind::Number,
        length,
    )
    .cost(Cost::Constant),
    Function::new(
        "element",
        &[lists::LIST, Param::number("index").unknown()],
        Kind::Any,
        element,
    )
    .cost(Cost::Constant),
    Function::new("contains", SEARCH, Kind::Bool, contains).cost(Cost::Constant),
    Function::new("index", SEARCH, Kind::Number, index).cost(Cost::Constant),
    Function::new("one", &[Param::any("list").unknown()], Kind::Any, one),
    Function::new("alltrue", FLAGS, Kind::Bool, |args| {
        let first_other = args[0].members().find(|item| item.as_bool() != Some(true));
        Ok(answer(first_other.map_or(Some(true), |item| {
            item.is_known().then_some(false)
        })))
    }),
    Function::new("anytrue", FLAGS, Kind::Bool, |args| {
        let any = args[0].members().any(|item| item.as_bool() == Some(true));
        Ok(answer((any || args[0].is_wholly_known()).then_some(any)))
    }),
    Function::new("coalesce", &[], Kind::Any, coalesce)
        .rest(Param::any("values").nullable().any_unknown()),
    Function::new("coalescelist", &[], Kind::Any, coalescelist)
        .rest(Param::any("lists").nullable().any_unknown())
        .cost(Cost::Constant),
];

fn length(args: &Arguments) -> Result<Value> {
    let characters = |text: &str| {
        args.context
            .charge_bytes(text.len() as u64 * 4, args.span)?;
        Ok(text.graphemes(true).count())
    };
    let unknown = Unknown::not_null(Type::Number);
    Ok(match (args[0].data(), args[0].ty()) {
        (Data::String(text), _) => characters(text)?.into(),
        (Data::Unknown(string), Type::String) => Range {
            least: Some(characters(&string.prefix)?.into()),
            most: None,
        }
        .bounding(unknown),
        (_, Type::Dynamic) => unknown.into(),
        (_, Type::Tuple(types)) => types.len().into(),
        (_, Type::Object(types)) => types.len().into(),
        (_, Type::Bool | Type::Number) => {
            return Err(args.failed_at(0, args.needs(0, "a string or collection")));
        }
        _ => Range::of(&args[0]).bounding(unknown),
    })
}

fn element(args: &Arguments) -> Result<Value> {
    ordered(args, 0, Arguments::failed_at)?;
    let position = |length: usize| match length {
        0 => Err(args.failed_at(0, "it is empty")),
        _ => Ok(args.whole(1)?.rem_euclid(length as i64) as usize),
    };
    Ok(match (args[0].items(), args[0].ty()) {
        _ if !args[1].is_known() => Value::unknown(args.element_type(0)),
        (Some(items), _) => items[position(items.len())?].clone(),
        (None, Type::Tuple(types)) => Value::unknown(types[position(types.len())?].clone()),
        (None, _) => Value::unknown(args.element_type(0)),
    })
}

/// Whether each element equals the second argument.
fn comparisons<'a>(args: &'a Arguments) -> Result<impl Iterator<Item = Option<bool>> + 'a> {
    let compared = args[0]
        .weight()
        .min(args[1].weight() * args.items(0).len() as u64);
    args.context.charge_bytes(compared / 8, args.span)?;
    Ok(args.items(0).iter().map(|item| equals(item, &args[1])))
}

fn contains(args: &Arguments) -> Result<Value> {
    if args[0].items().is_none() {
        let hint = match args[0].ty() {
            Type::String => "For a string, use strcontains.",
            _ => "For a map, search its keys(...) or values(...).",
        };
        return Err(args.failed_at(0, args.needs(0, "a list or set")).hint(hint));
    }
    let mut certain = true;
    let found = comparisons(args)?
        .inspect(|same| certain &= same.is_some())
        .any(|same| same == Some(true));
    Ok(answer((found || certain).then_some(found)))
}

fn index(args: &Arguments) -> Result<Value> {
    ordered(args, 0, Arguments::failed_at)?;
    match comparisons(args)?
        .enumerate()
        .find(|(_, same)| *same != Some(false))
    {
        Some((position, Some(_))) => Ok(position.into()),
        Some((_, None)) => Ok(Value::unknown_not_null(Type::Number)),
        None => Err(args
            .failed_at(1, "it is not in the list")
            .hint("Check first with contains(list, value).")),
    }
}

fn one(args: &Arguments) -> Result<Value> {
    if args[0].ty().element().is_some()
        && !matches!(args[0].ty(), Type::Map(_))
        && !args[0].has_known_length()
    {
        return Ok(Value::unknown(args.element_type(0)));
    }
    match elements(&args[0]).as_deref() {
        Some([]) if !args[0].is_known() => Ok(anything()),
        Some([]) => Ok(Value::null(args.element_type(0))),
        Some([only]) => Ok(only.clone()),
        Some(_) => Err(args.invalid(0, "it has more than one element")),
        None => Err(args.invalid(0, args.needs(0, "a list or set"))),
    }
}

fn coalesce(args: &Arguments) -> Result<Value> {
    let types: Vec<Type> = args.iter().map(Value::ty).collect();
    let ty =
        unify(&types).ok_or_else(|| args.failed("it needs arguments that are all of one type"))?;
    for (at, value) in args.iter().enumerate() {
        let value = args.convert(at, value, &ty)?;
        if !value.is_known() {
            return Ok(Value::unknown_not_null(ty));
        }
        if !value.is_null() && (ty != Type::String || value.as_str() != Some("")) {
            return Ok(value);
        }
    }
    Err(args
        .failed("every argument is null or an empty string")
        .hint("To allow that, write try(coalesce(...), null)."))
}

fn coalescelist(args: &Arguments) -> Result<Value> {
    for at in 0..args.len() {
        if !args[at].is_known() {
            break;
        }
        ordered(args, at, Arguments::failed_at)?;
    }
    match args
        .iter()
        .find(|list| !list.is_known() || list.member_count() > Some(0))
    {
        Some(list) if list.is_known() => Ok(list.clone()),
        Some(_) => Ok(anything()),
        None => Err(args.failed("every list is empty")),
    }
}
