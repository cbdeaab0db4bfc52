//! The shared storage behind lists, sets, tuples, maps and objects.

use super::{Marks, Name, Type, Value};
use crate::collections::SortedMap;
use std::cell::OnceCell;
use std::ops::Deref;
use std::rc::Rc;

/// What any value weighs before its text or members.
pub(super) const MEMBER_WEIGHT: u64 = 8;

/// A collection has an allocation of its own, and two lines in a plan.
const COLLECTION_WEIGHT: u64 = 96;

/// The members of a map or an object.
pub type Fields = SortedMap<Name, Value>;

pub type Items = Rc<Collection<Vec<Value>>>;
pub type Keyed = Rc<Collection<Fields>>;

/// Members, with what is known about all of them, so that no question needs a deep walk.
#[derive(Clone, Debug)]
pub struct Collection<T> {
    members: T,
    pub(super) contents: Contents,
    /// Given for lists, sets and maps; worked out on first use for tuples and objects.
    pub(super) ty: OnceCell<Type>,
    /// See `Value::open`.
    pub(super) fallback: Option<Box<Value>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Contents {
    pub unknown: bool,
    pub marks: Marks,
    pub depth: u32,
    /// Roughly the bytes that it would take written out, with shared parts counted each time.
    pub weight: u64,
}

impl Contents {
    fn of<'a>(members: impl Iterator<Item = &'a Value>) -> Self {
        let empty = Self {
            depth: 1,
            weight: COLLECTION_WEIGHT,
            ..Self::default()
        };
        members.map(Value::contents).fold(empty, |all, one| Self {
            unknown: all.unknown || one.unknown,
            marks: all.marks | one.marks,
            depth: all.depth.max(one.depth + 1),
            weight: all.weight.saturating_add(one.weight),
        })
    }
}

pub(super) fn items(members: Vec<Value>, ty: Option<Type>) -> Items {
    let contents = Contents::of(members.iter());
    Rc::new(Collection {
        members,
        contents,
        ty: ty.map(OnceCell::from).unwrap_or_default(),
        fallback: None,
    })
}

pub(super) fn fields(members: Fields, ty: Option<Type>) -> Keyed {
    let mut contents = Contents::of(members.values());
    let keys: u64 = members.keys().map(|key| key.len() as u64).sum();
    contents.weight = contents.weight.saturating_add(keys);
    Rc::new(Collection {
        members,
        contents,
        ty: ty.map(OnceCell::from).unwrap_or_default(),
        fallback: None,
    })
}

impl<T> Deref for Collection<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.members
    }
}
