//! Functions on maps and objects.

use super::lists::{elements, known_if_arguments_are, ordered};
use super::{Arguments, Cost, Function, Kind, Param};
use crate::diagnostic::Result;
use crate::eval::evaluator::anything;
use crate::value::{Name, Type, Value};
use std::collections::BTreeMap;

const MAP: Param = Param::any("map").unknown().marked_inside();
const LISTS_BY_KEY: Kind = Kind::Map(&Kind::STRINGS);

pub const FUNCTIONS: &[Function] = &[
    Function::new("keys", &[MAP], Kind::Any, keys),
    Function::new("values", &[MAP.loses_marks()], Kind::Any, values),
    Function::new(
        "lookup",
        &[MAP, Param::string("key").unknown()],
        Kind::Any,
        lookup,
    )
    .rest(
        Param::any("default")
            .nullable()
            .any_unknown()
            .with_all_marks(),
    )
    .cost(Cost::Constant),
    Function::new("merge", &[], Kind::Any, merge).rest(
        Param::any("maps")
            .nullable()
            .any_unknown()
            .marked_inside()
            .loses_marks(),
    ),
    Function::new(
        "zipmap",
        &[
            Param::new("keys", Kind::STRINGS).unknown().loses_marks(),
            Param::any("values").unknown().marked_inside().loses_marks(),
        ],
        Kind::Any,
        zipmap,
    ),
    Function::new(
        "transpose",
        &[Param::new("map", LISTS_BY_KEY)],
        LISTS_BY_KEY,
        transpose,
    ),
];

fn is_map(ty: &Type) -> bool {
    matches!(ty, Type::Map(_) | Type::Object(_))
}

fn keys(args: &Arguments) -> Result<Value> {
    let key = |name: &Name| Value::from(name.clone());
    match (args[0].ty(), args[0].fields()) {
        (Type::Object(types), _) => Ok(Value::tuple(types.keys().map(key).collect())),
        (Type::Map(_), Some(fields)) => {
            Ok(Value::list(Type::String, fields.keys().map(key).collect()))
        }
        (Type::Map(_), None) => Ok(Value::unknown_not_null(Type::list(Type::String))),
        _ => Err(args.invalid(0, args.needs(0, "a map"))),
    }
}

fn values(args: &Arguments) -> Result<Value> {
    let (ty, members) = (args[0].ty(), args[0].members().cloned().collect());
    match ty {
        Type::Map(_) => Ok(known_if_arguments_are(
            args,
            Value::list(args.element_type(0), members),
        )),
        Type::Object(_) if args[0].is_known() => Ok(Value::tuple(members)),
        Type::Object(_) => Ok(Value::unknown_not_null(Type::Tuple(
            ty.member_types().into(),
        ))),
        _ => Err(args.failed_at(0, args.needs(0, "a map"))),
    }
}

fn lookup(args: &Arguments) -> Result<Value> {
    let (map, ty) = (&args[0], args[0].ty());
    if args.len() > 3 {
        return Err(args.failed("it takes a map, a key and a default"));
    }
    if !is_map(&ty) {
        return Err(args.invalid(0, args.needs(0, "a map")));
    }
    let default = args
        .get(2)
        .map(|default| args.convert(2, default, &args.element_type(0)))
        .transpose()?;
    let Some(key) = args[1].as_str() else {
        return Ok(Value::unknown(args.element_type(0)));
    };
    let missing = || format!("there is no key {}", args.show(key));
    let hint = "Give a default as the third argument.";
    match (map.get(key), ty.attribute(key), default) {
        (Some(found), ..) => Ok(found.clone()),
        (None, Some(ty), _) if !map.is_known() => Ok(Value::unknown(ty.clone())),
        (None, _, Some(default)) if !map.is_known() => Ok(Value::unknown(default.ty())),
        (None, _, Some(default)) => Ok(default),
        (None, Some(_), None) => Err(args.failed(missing()).hint(hint)),
        (None, None, None) => Err(args.invalid(0, missing()).hint(hint)),
    }
}

fn merge(args: &Arguments) -> Result<Value> {
    let mut merged = Vec::new();
    let mut keys_are_known = true;
    for (at, map) in args.iter().enumerate() {
        match map.ty() {
            Type::Dynamic if !map.is_known() => return Ok(anything()),
            Type::Dynamic => {}
            Type::Object(types) if !map.is_known() => {
                merged.extend(
                    types
                        .iter()
                        .map(|(name, ty)| (name.clone(), Value::unknown(ty.clone()))),
                );
            }
            Type::Map(_) | Type::Object(_) => {
                keys_are_known &= map.is_known();
                let fields = map.fields().into_iter().flatten();
                merged.extend(fields.map(|(name, field)| (name.clone(), field.clone())));
            }
            Type::List(_) | Type::Tuple(_) => {
                let error = args.failed_at(at, args.needs(at, "a map"));
                return Err(error.hint("To merge a list of maps, expand it: merge(list...)."));
            }
            _ => return Err(args.failed_at(at, args.needs(at, "a map"))),
        }
    }
    let merged = merged.into_iter().collect();
    let shared = args
        .first()
        .map(Value::ty)
        .filter(|first| args.iter().all(|map| map.ty() == *first));
    let result = match shared {
        Some(Type::Map(element)) => Value::map((*element).clone(), merged),
        _ if keys_are_known => Value::object(merged),
        _ => anything(),
    };
    Ok(known_if_arguments_are(args, result))
}

fn zipmap(args: &Arguments) -> Result<Value> {
    ordered(args, 1, Arguments::failed_at)?;
    let element = args[1].ty().element().cloned();
    let Some(values) = elements(&args[1]).filter(|_| args[0].is_wholly_known()) else {
        return Ok(Value::unknown_not_null(
            element.map_or(Type::Dynamic, Type::map),
        ));
    };
    if values.len() != args.items(0).len() {
        return Err(args.failed("there must be as many keys as values"));
    }
    let keys = args.items(0).iter().map(|key| key.as_str().map(Name::from));
    let keys: Vec<Name> = keys
        .collect::<Option<_>>()
        .ok_or_else(|| args.failed_at(0, "a key is null"))?;
    let fields = keys.into_iter().zip(values.iter().cloned()).collect();
    let result = match element {
        Some(element) => Value::map(element, fields),
        None => Value::object(fields),
    };
    Ok(known_if_arguments_are(args, result))
}

fn transpose(args: &Arguments) -> Result<Value> {
    let mut groups: BTreeMap<Name, Vec<Value>> = BTreeMap::new();
    let has_null = || args.failed_at(0, "it must not hold nulls");
    for (key, list) in args[0].fields().into_iter().flatten() {
        for item in list.items().ok_or_else(has_null)? {
            groups
                .entry(item.as_str().ok_or_else(has_null)?.into())
                .or_default()
                .push(key.clone().into());
        }
    }
    let lists = groups
        .into_iter()
        .map(|(key, group)| (key, Value::list(Type::String, group)));
    Ok(Value::map(Type::list(Type::String), lists.collect()))
}
