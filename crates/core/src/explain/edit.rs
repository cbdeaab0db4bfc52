//! Finds the edit behind an argument, by comparing what it is made from in the applied
//! configuration and in the current one.

use crate::collections::HashSet;
use crate::dependencies::Origin;
use crate::value::{Fields, PathStep, Value, fingerprint};
use std::cmp::Ordering;

/// A change to a variable, a local value or an argument.
#[derive(PartialEq)]
pub struct Edit {
    /// The [`Origin::name`] of what was changed.
    pub origin: String,
    /// The steps into its value, if only one part of that differs.
    pub within: Vec<PathStep>,
    pub difference: Difference,
}

#[derive(PartialEq)]
pub enum Difference {
    Value {
        old: Value,
        new: Value,
    },
    /// The keys of a map, or the entries of a list. At least one side has some.
    Members {
        removed: Vec<Value>,
        added: Vec<Value>,
    },
    // For a list that has the same entries as before, though perhaps not as often.
    Shortened,
    Lengthened,
    Reordered,
    /// The values are secret or unknown, or several parts differ.
    Other,
}

/// None if the origin is as it was.
pub fn between(old: &Origin, new: &Origin, is_showable: &dyn Fn(&Value) -> bool) -> Option<Edit> {
    let mut within = Vec::new();
    let difference = match (&old.value, &new.value) {
        _ if new.source.is_some() && new.source == old.source => return None,
        (Some(old), Some(new)) if old == new => return None,
        (Some(old), Some(new)) if is_showable(old) && is_showable(new) => {
            compare(old, new, &mut within)
        }
        _ => Difference::Other,
    };
    Some(Edit {
        origin: new.name.clone(),
        within,
        difference,
    })
}

fn compare(old: &Value, new: &Value, within: &mut Vec<PathStep>) -> Difference {
    match (old.fields().zip(new.fields()), old.items().zip(new.items())) {
        (Some((old, new)), _) => compare_maps(old, new, within),
        (_, Some((old, new))) => compare_lists(old, new, within),
        _ => Difference::Value {
            old: old.clone(),
            new: new.clone(),
        },
    }
}

fn compare_maps(old: &Fields, new: &Fields, within: &mut Vec<PathStep>) -> Difference {
    let only_in = |one: &Fields, other: &Fields| -> Vec<Value> {
        let missing = one.keys().filter(|key| !other.contains_key(key));
        missing.map(|key| key.clone().into()).collect()
    };
    let (removed, added) = (only_in(old, new), only_in(new, old));
    if !removed.is_empty() || !added.is_empty() {
        return Difference::Members { removed, added };
    }
    let mut edited = old
        .iter()
        .zip(new.values())
        .filter(|((_, was), is)| was != is);
    let (Some(((key, was), is)), None) = (edited.next(), edited.next()) else {
        return Difference::Other;
    };
    within.push(PathStep::Key(key.clone()));
    compare(was, is, within)
}

fn compare_lists(old: &[Value], new: &[Value], within: &mut Vec<PathStep>) -> Difference {
    let mut edited = (0..old.len()).filter(|at| old.get(*at) != new.get(*at));
    if let (Some(at), None, true) = (edited.next(), edited.next(), old.len() == new.len()) {
        within.push(PathStep::Index(at));
        return compare(&old[at], &new[at], within);
    }
    let only_in = |one: &[Value], other: &[Value]| -> Vec<Value> {
        let others: HashSet<String> = other.iter().map(fingerprint).collect();
        let missing = one.iter().filter(|it| !others.contains(&fingerprint(it)));
        // An entry that has a name is known by it.
        Vec::from_iter(missing.map(|it| it.get("name").unwrap_or(it).clone()))
    };
    let (removed, added) = (only_in(old, new), only_in(new, old));
    match new.len().cmp(&old.len()) {
        _ if !removed.is_empty() || !added.is_empty() => Difference::Members { removed, added },
        Ordering::Less => Difference::Shortened,
        Ordering::Equal => Difference::Reordered,
        Ordering::Greater => Difference::Lengthened,
    }
}
