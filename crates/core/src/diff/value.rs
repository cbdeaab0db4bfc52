//! Compares the values of attributes.

use super::pair::{Pair, Paths};
use super::{Collection, Detail, Diff, Edit, align, block, string};
use crate::provider::{BlockSchema, NestedSchema, Nesting};
use crate::value::{Data, Type, Value};

/// What the schema says of a value.
#[derive(Clone, Copy)]
pub(super) enum Shape<'s> {
    /// Terraform sees only the JSON of such a value, so its sets are lists and its maps objects.
    Dynamic {
        enclosing_strings: usize,
    },
    Typed(&'s Type),
    Nested(&'s NestedSchema),
    NestedObject(&'s BlockSchema),
}

impl<'s> Shape<'s> {
    pub const DYNAMIC: Self = Shape::Dynamic {
        enclosing_strings: 0,
    };

    pub fn of(ty: &'s Type) -> Self {
        match ty {
            Type::Dynamic => Shape::DYNAMIC,
            _ => Shape::Typed(ty),
        }
    }

    fn element(self) -> Self {
        match self {
            Shape::Typed(ty) => ty.element().map_or(Shape::DYNAMIC, Shape::of),
            Shape::Nested(nested) => Shape::NestedObject(&nested.block),
            other => other,
        }
    }
}

#[derive(PartialEq, Eq)]
enum Kind {
    Scalar,
    String,
    Items,
    Fields,
}

fn kind(value: &Value) -> Kind {
    match value.data() {
        Data::String(_) => Kind::String,
        Data::List(_) | Data::Set(_) | Data::Tuple(_) => Kind::Items,
        Data::Map(_) | Data::Object(_) => Kind::Fields,
        Data::Null(_) | Data::Unknown(_) | Data::Bool(_) | Data::Number(_) => Kind::Scalar,
    }
}

pub(super) fn diff(pair: &Pair, shape: Shape) -> Diff {
    pair.masked(|pair| contents(pair, shape))
}

fn contents(pair: &Pair, shape: Shape) -> Diff {
    if pair.becomes_unknown() {
        return unknown(pair, |old| contents(old, shape));
    }
    match shape {
        // Terraform blames nothing known in a dynamic attribute (render/nested-trigger-change).
        Shape::Dynamic { .. } => {
            let mut pair = pair.clone();
            pair.replace = Paths::default();
            known(&pair, shape)
        }
        _ => known(pair, shape),
    }
}

pub(super) fn unknown(pair: &Pair, remove: impl FnOnce(&Pair) -> Diff) -> Diff {
    let old = pair.removal().without(Value::is_null);
    let old = (!old.is_absent()).then(|| Box::new(remove(&old)));
    let edit = if old.is_some() {
        Edit::Changed
    } else {
        Edit::Added
    };
    pair.diff(edit, Detail::Unknown(old))
}

fn known(pair: &Pair, shape: Shape) -> Diff {
    match pair.sides().map(|side| side.map(kind)) {
        [Some(before), Some(after)] if before != after => swap(pair, shape),
        [Some(Kind::String), _] | [_, Some(Kind::String)] => string::diff(pair, shape),
        [Some(Kind::Items), _] | [_, Some(Kind::Items)] => items(pair, shape),
        [Some(Kind::Fields), _] | [_, Some(Kind::Fields)] => fields(pair, shape),
        [_, _] => {
            let both_null = pair.sides().iter().flatten().all(|side| side.is_null());
            pair.diff(
                pair.edit(both_null || pair.before == pair.after),
                Detail::Scalar,
            )
        }
    }
}

pub(super) fn swap(pair: &Pair, shape: Shape) -> Diff {
    let [old, new] = [pair.removal(), pair.addition()].map(|half| Box::new(known(&half, shape)));
    pair.diff(Edit::Changed, Detail::Swap(old, new))
}

fn items(pair: &Pair, shape: Shape) -> Diff {
    let [before, after] = pair.items();
    let by_position = || align::by_position(before.len(), after.len());
    let (collection, links) = match shape {
        Shape::Typed(Type::Set(_)) => (Collection::Set, align::sets(before, after)),
        Shape::Typed(Type::Tuple(_)) => (Collection::List, by_position()),
        Shape::Nested(nested) if nested.nesting == Nesting::Set => {
            (Collection::Nested, align::sets(before, after))
        }
        Shape::Nested(_) => (Collection::Nested, by_position()),
        _ => (Collection::List, align::lists(before, after)),
    };
    // Positions shift, so drift in any member is as relevant as drift in the one that is read.
    let pair = pair.wholly_relevant();
    let members = links
        .into_iter()
        .map(|(old, new)| diff(&pair.item(old, new), shape.element()));
    let members: Vec<Diff> = members.collect();
    pair.diff(
        pair.edit_of_parts(&members),
        Detail::Items(collection, members),
    )
}

fn fields(pair: &Pair, shape: Shape) -> Diff {
    let keyed = || {
        let members = pair
            .names()
            .into_iter()
            .map(|name| (name, pair.field(name)));
        let present = members.filter(|(_, member)| !member.is_absent());
        present
            .map(|(name, member)| (name.clone(), diff(&member, shape.element())))
            .collect()
    };
    let (collection, entries) = match shape {
        Shape::Nested(NestedSchema {
            nesting: Nesting::Single,
            block,
            ..
        })
        | Shape::NestedObject(block) => (Collection::NestedObject, block::attributes(pair, block)),
        Shape::Typed(Type::Object(types)) => {
            let attributes = types.iter().filter_map(|(name, ty)| {
                Some((name.clone(), attribute(&pair.field(name), Shape::of(ty))?))
            });
            (Collection::Object, attributes.collect())
        }
        Shape::Nested(_) => (Collection::Nested, keyed()),
        Shape::Typed(_) => (Collection::Map, keyed()),
        Shape::Dynamic { .. } => (Collection::Object, keyed()),
    };
    let edit = pair.edit_of_parts(entries.iter().map(|(_, entry)| entry));
    pair.diff(edit, Detail::Entries(collection, entries))
}

/// An attribute of a block or a typed object, unless it is null on both sides.
pub(super) fn attribute(pair: &Pair, shape: Shape) -> Option<Diff> {
    let is_null = pair.sides().into_iter().flatten().all(Value::is_null);
    (!is_null).then(|| outermost(pair, shape))
}

/// A whole attribute or output. Here null counts as absent, and so does an empty string, which
/// old providers write for null; in a dynamic attribute, only behind a sensitive mark.
pub(super) fn outermost(pair: &Pair, shape: Shape) -> Diff {
    let is_empty = |value: &Value| value.as_str() == Some("");
    let empty_is_null = matches!(shape, Shape::Typed(Type::String)) || pair.marks().contains(&true);
    let is_unset = |value: &Value| value.is_null() || empty_is_null && is_empty(value);
    let has_null = pair
        .sides()
        .iter()
        .any(|side| side.is_none_or(Value::is_null));
    if has_null && pair.sides().into_iter().flatten().all(is_unset) {
        let detail = if pair.marks().contains(&true) {
            Detail::Sensitive { same_value: true }
        } else {
            Detail::Scalar
        };
        return Pair::default().diff(Edit::Same, detail);
    }
    // Before an unknown, "" prints as null whatever its type (render/string-transitions).
    let as_string = pair.becomes_unknown() && pair.before.as_ref().is_some_and(is_empty);
    let shape = if as_string {
        Shape::Typed(&Type::String)
    } else {
        shape
    };
    pair.masked(|pair| contents(&pair.clone().without(is_unset), shape))
}
