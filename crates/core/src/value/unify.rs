//! Finding one type that several types all convert to.

use super::{Type, converted_type};
use crate::collections::Sort;

/// The type of a conditional's result, or of a list made from mixed elements.
pub fn unify(types: &[Type]) -> Option<Type> {
    let first = types.first()?;
    if types.iter().all(|ty| ty == first) {
        return Some(first.clone());
    }
    let mut types = types.to_vec();
    types.order_by_key(preference);
    types.dedup();
    let holds_all = |common: &Type| types.iter().all(|ty| converted_type(ty, common).is_ok());
    let decided = types.strip_suffix(&[Type::Dynamic]).unwrap_or(&types);
    let (best, worst) = (decided.first()?, decided.last()?);
    let one_kind = preference(best) == preference(worst);
    if one_kind && !best.is_primitive() && decided.len() < types.len() {
        // The undecided one might turn out to be any collection.
        return Some(Type::Dynamic);
    }
    let elements = |types: &[Type]| unify(&members(types));
    let joined = match (best, worst) {
        (Type::Tuple(_), Type::Tuple(_)) | (Type::Object(_), Type::Object(_)) => {
            return structures(&types).filter(holds_all);
        }
        (Type::List(_), Type::List(_)) => return elements(&types).map(Type::list),
        (Type::Set(_), Type::Set(_)) => return elements(&types).map(Type::set),
        (Type::Map(_), Type::Map(_)) => return elements(&types).map(Type::map),
        (Type::List(_), Type::Tuple(_)) => as_collections(&types, Type::list),
        (Type::Map(_), Type::Object(_)) => as_collections(&types, Type::map),
        _ => None,
    };
    let has = |kind: fn(&Type) -> bool| types.iter().any(kind);
    if has(|ty| matches!(ty, Type::Tuple(_))) && has(|ty| matches!(ty, Type::Object(_))) {
        return None;
    }
    let mut candidates = types.clone();
    candidates.order_by_key(|ty| (preference(ty), ty.element().map(preference)));
    joined.into_iter().chain(candidates).find(holds_all)
}

/// Ranks types as candidates. A lower one can hold more of the others without loss.
fn preference(ty: &Type) -> u8 {
    match ty {
        Type::String => 0,
        Type::Number => 1,
        Type::Bool => 2,
        Type::List(_) => 3,
        Type::Tuple(_) => 4,
        Type::Set(_) => 5,
        Type::Map(_) => 6,
        Type::Object(_) => 7,
        Type::Dynamic => 8,
    }
}

fn members(types: &[Type]) -> Vec<Type> {
    types.iter().flat_map(Type::member_types).collect()
}

/// Tuples or objects of one shape join member by member. Others become lists or maps.
fn structures(types: &[Type]) -> Option<Type> {
    let same_shape = types.iter().all(|ty| match (ty, &types[0]) {
        (Type::Tuple(a), Type::Tuple(b)) => a.len() == b.len(),
        (Type::Object(a), Type::Object(b)) => a.keys().eq(b.keys()),
        _ => false,
    });
    if !same_shape {
        let element = unify(&members(types))?;
        return Some(match types[0] {
            Type::Tuple(_) => Type::list(element),
            _ => Type::map(element),
        });
    }
    let rows: Vec<Vec<Type>> = types.iter().map(Type::member_types).collect();
    let column = |at: usize| unify(&rows.iter().map(|row| row[at].clone()).collect::<Vec<_>>());
    let columns: Vec<Type> = (0..rows[0].len()).map(column).collect::<Option<_>>()?;
    Some(match &types[0] {
        Type::Object(attributes) => Type::object(attributes.keys().cloned().zip(columns)),
        _ => Type::Tuple(columns.into()),
    })
}

/// Joins lists with tuples, or maps with objects.
fn as_collections(types: &[Type], collection: fn(Type) -> Type) -> Option<Type> {
    if types.contains(&Type::Dynamic) {
        return None;
    }
    let (collections, structures) =
        types.split_at(types.partition_point(|ty| ty.element().is_some()));
    let mut elements = members(collections);
    elements.push(unify(&members(structures))?);
    unify(&elements).map(collection)
}
