//! The order of the picture's rows, and the names in them.

use crate::wording::{Tone, row_badge};
use planlab_core::{Action, Row};
use std::cmp::Reverse;
use std::collections::HashMap;

const SHORT_ID: usize = 24;

/// A row, and whether it is the first of its resource type.
pub type Entry = (Row, bool);

/// Gathers the rows of each type, across modules. Types in which something happens come first,
/// then those with the most instances; otherwise the order is Terraform's.
pub fn by_type(rows: &[Row]) -> Vec<Entry> {
    let mut groups: Vec<Vec<Entry>> = Vec::new();
    let mut positions = HashMap::new();
    for row in rows {
        let position = *positions.entry(&row.resource_type).or_insert(groups.len());
        match groups.get_mut(position) {
            Some(group) => group.push((row.clone(), false)),
            None => groups.push(vec![(row.clone(), true)]),
        }
    }
    groups.sort_by_cached_key(|group| {
        let is_quiet = group.iter().all(|(row, _)| row_badge(row).2 == Tone::Quiet);
        (is_quiet, Reverse(if is_quiet { group.len() } else { 0 }))
    });
    groups.into_iter().flatten().collect()
}

/// What to call the object that exists and the one that is wanted. None means that there is no
/// such object; one without a name goes by the end of its id, if that is short.
pub fn names(row: &Row) -> (Option<String>, Option<String>) {
    let id = row.id.as_deref().and_then(|id| id.rsplit('/').next());
    let stand_in = id
        .filter(|id| (1..=SHORT_ID).contains(&id.len()))
        .unwrap_or("unnamed");
    let (exists, wanted) = match row.action {
        Action::Create | Action::Read => (None, Some("new")),
        Action::Delete | Action::Forget => (Some(stand_in), None),
        action if action.is_replace() => (Some(stand_in), Some("new")),
        _ => (Some(stand_in), Some(stand_in)),
    };
    (
        row.exists.clone().or(exists.map(str::to_owned)),
        row.wanted.clone().or(wanted.map(str::to_owned)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::row;

    #[test]
    fn an_object_without_a_name_is_still_shown_to_exist() {
        let mut row = row("attachment", "Delete", "");
        row.exists = None;
        assert_eq!(names(&row), (Some("unnamed".into()), None));
        row.id = Some("/servers/files/disks/third".into());
        assert_eq!(names(&row), (Some("third".into()), None));
    }

    #[test]
    fn what_changes_is_not_left_below_what_does_not() {
        let rows = [
            row("network", "NoOp", "main"),
            row("subnet", "NoOp", "a"),
            row("disk", "NoOp", "first"),
            row("subnet", "NoOp", "b"),
            row("disk", "Delete", "second"),
        ];
        let order: Vec<_> = by_type(&rows)
            .into_iter()
            .map(|(row, leads)| format!("{}{}", if leads { "*" } else { "" }, row.exists.unwrap()))
            .collect();
        assert_eq!(order, ["*first", "second", "*a", "b", "*main"]);
    }
}
