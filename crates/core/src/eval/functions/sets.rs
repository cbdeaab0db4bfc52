//! Functions on sets.

use super::{Arguments, Function, Kind, Param};
use crate::collections::HashSet;
use crate::diagnostic::Result;
use crate::value::{Type, Value, fingerprint, unify};

const SET: Param = Param::new("set", Kind::Set(&Kind::Any)).unknown();
const OTHERS: Param = Param::new("others", SET.kind).unknown();

pub const FUNCTIONS: &[Function] = &[
    Function::new("setunion", &[SET], Kind::Any, setunion).rest(OTHERS),
    Function::new("setintersection", &[SET], Kind::Any, |args| {
        filter(args, true)
    })
    .rest(OTHERS),
    Function::new(
        "setsubtract",
        &[SET, Param::new("unwanted", SET.kind).unknown()],
        Kind::Any,
        |args| filter(args, false),
    ),
    Function::new("setproduct", &[], Kind::Any, setproduct)
        .rest(Param::any("sets").unknown().marked_inside()),
];

/// The arguments converted to one type of set, and its element type.
fn alike(args: &Arguments) -> Result<(Type, Vec<Value>)> {
    let says_nothing =
        |at: &usize| args[*at].member_count() == Some(0) && args.element_type(*at) == Type::Dynamic;
    let types: Vec<Type> = (0..args.len())
        .filter(|at| !says_nothing(at))
        .map(|at| args.element_type(at))
        .collect();
    let element = if types.is_empty() {
        Some(Type::Dynamic)
    } else {
        unify(&types)
    };
    let element = element.ok_or_else(|| args.failed("the sets must hold one type of element"))?;
    let sets = (0..args.len()).map(|at| args.convert(at, &args[at], &Type::set(element.clone())));
    let sets = sets.collect::<Result<_>>()?;
    Ok((element, sets))
}

fn setunion(args: &Arguments) -> Result<Value> {
    let (element, sets) = alike(args)?;
    if !sets.iter().all(Value::is_known) {
        return Ok(Value::unknown_not_null(Type::set(element)));
    }
    let members = Value::tuple(sets.iter().flat_map(Value::members).cloned().collect());
    args.convert(0, &members, &Type::set(element))
}

/// The members of the first set that are in every other one, or else in none of them.
fn filter(args: &Arguments, in_others: bool) -> Result<Value> {
    let (element, sets) = alike(args)?;
    if !sets.iter().all(Value::is_wholly_known) {
        return Ok(Value::unknown_not_null(Type::set(element)));
    }
    let mut members: Vec<Value> = sets[0].members().cloned().collect();
    for other in &sets[1..] {
        let other: HashSet<String> = other.members().map(fingerprint).collect();
        members.retain(|member| other.contains(&fingerprint(member)) == in_others);
    }
    Ok(Value::set(
        members.first().map_or(element, Value::ty),
        members,
    ))
}

fn setproduct(args: &Arguments) -> Result<Value> {
    if args.len() < 2 {
        return Err(args.failed("it needs at least two lists or sets"));
    }
    let factors = (0..args.len()).map(|at| match args[at].ty() {
        Type::Set(_) | Type::List(_) => Ok(args[at].clone()),
        Type::Tuple(_) => args.convert(at, &args[at], &Type::list(Type::Dynamic)),
        _ => Err(args.invalid(at, args.needs(at, "a list or set"))),
    });
    let factors: Vec<Value> = factors.collect::<Result<_>>()?;
    let row = Type::Tuple(
        factors
            .iter()
            .flat_map(|it| it.ty().member_types())
            .collect(),
    );
    let is_set = args
        .iter()
        .any(|factor| matches!(factor.ty(), Type::Set(_)));
    if !factors.iter().all(Value::has_known_length) {
        return Ok(Value::unknown_not_null(if is_set {
            Type::set(row)
        } else {
            Type::list(row)
        }));
    }
    let factors: Vec<&[Value]> = factors.iter().filter_map(Value::items).collect();
    let count = factors.iter().fold(1_u64, |count, factor| {
        count.saturating_mul(factor.len() as u64)
    });
    // In memory, each row and each of its cells takes at least this much.
    args.reserve(count.saturating_mul(32 * (factors.len() as u64 + 1)))?;
    args.charge(count * if is_set { 24 } else { 4 })?;
    let rows = (0..count as usize).map(|mut rest| {
        let cells = factors.iter().rev().map(|factor| {
            let cell = factor[rest % factor.len()].clone();
            rest /= factor.len();
            cell
        });
        let mut cells: Vec<Value> = cells.collect();
        cells.reverse();
        Value::tuple(cells)
    });
    let list = Value::list(row.clone(), rows.collect());
    args.reserve(list.weight())?;
    if is_set {
        args.convert(0, &list, &Type::set(row))
    } else {
        Ok(list)
    }
}
