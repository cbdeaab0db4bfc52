//! The order of a set's members.

use super::{Data, Value};
use std::cmp::Ordering;

/// Sorts members and drops repeats. Unknown members may differ, so they all stay.
pub(super) fn as_set(mut members: Vec<Value>) -> Vec<Value> {
    members.sort_by(compare);
    members.dedup_by(|a, b| a.is_wholly_known() && a == b);
    members
}

fn compare(a: &Value, b: &Value) -> Ordering {
    match (a.data(), b.data()) {
        (Data::String(a), Data::String(b)) => a.cmp(b),
        (Data::Number(a), Data::Number(b)) => a.cmp(b),
        _ => format!("{a:?}").cmp(&format!("{b:?}")),
    }
}
