//! The page's words for what the core reports.

use planlab_core::{Action, AttributeCard, CloudEdit, Replaces, Row, Step, StepKind, Tier};

/// The verdict names destroyed objects for as long as their names fit in this many bytes.
const ROOM_FOR_NAMES: usize = 36;

/// A colour's meaning. It always comes with a sign or a word that says the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Quiet,
    Create,
    Update,
    Destroy,
    Move,
}

impl Tone {
    /// The value of `data-tone` that the styles know.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Quiet => "quiet",
            Self::Create => "create",
            Self::Update => "update",
            Self::Destroy => "destroy",
            Self::Move => "move",
        }
    }
}

/// Terraform's sign for an action, our word for it, and its tone.
pub type Badge = (&'static str, &'static str, Tone);

pub fn verdict(rows: &[Row]) -> (String, Tone) {
    let destroyed: Vec<&Row> = rows.iter().filter(|row| row.action.destroys()).collect();
    let count = match destroyed.len() {
        0 => return ("Nothing in this plan is destroyed.".into(), Tone::Create),
        1 => "1 object is destroyed".to_owned(),
        many => format!("{many} objects are destroyed"),
    };
    let mut names: Vec<String> = Vec::new();
    for name in destroyed.iter().filter_map(|row| row.exists.as_ref()) {
        if !names.contains(name) && names.join(", ").len() + name.len() <= ROOM_FOR_NAMES {
            names.push(name.clone());
        }
    }
    if (1..destroyed.len()).contains(&names.len()) {
        names.push(format!("{} more", destroyed.len() - names.len()));
    }
    let sentence = match names.split_last() {
        None => format!("{count}."),
        Some((only, [])) => format!("{count}: {only}."),
        Some((last, others)) => format!("{count}: {} and {last}.", others.join(", ")),
    };
    (sentence, Tone::Destroy)
}

pub fn moved_from(row: &Row) -> Option<&str> {
    let previous = row.previous_address.as_deref();
    previous.filter(|previous| *previous != row.address)
}

pub fn row_badge(row: &Row) -> Badge {
    match row.action {
        Action::Create => ("+", "created", Tone::Create),
        Action::Read => ("<=", "read at apply", Tone::Move),
        Action::Update => ("~", "changed in place", Tone::Update),
        Action::DeleteThenCreate => ("-/+", "replaced", Tone::Destroy),
        Action::CreateThenDelete => ("+/-", "replaced", Tone::Destroy),
        Action::Delete => ("-", "destroyed", Tone::Destroy),
        Action::Forget => (".", "forgotten", Tone::Move),
        _ if row.importing.is_some() => ("", "imported", Tone::Move),
        _ if moved_from(row).is_some() => ("", "moved", Tone::Move),
        _ => ("", "untouched", Tone::Quiet),
    }
}

/// The attributes that a row's action is owed to, in a few words.
pub fn cause(row: &Row) -> Option<String> {
    let is_replace = row.action.is_replace();
    let changes = row
        .changed
        .iter()
        .filter(|it| it.forces_replacement || !is_replace);
    let mut names: Vec<&str> = changes.map(|it| it.attribute.as_str()).collect();
    names.dedup();
    let names = match names[..] {
        [] => return None,
        [only] => only.to_owned(),
        [first, second] => format!("{first} and {second}"),
        [first, ..] => format!("{first} and {} more", names.len() - 1),
    };
    Some(if is_replace {
        format!("because of {names}")
    } else {
        names
    })
}

pub fn step_badge(step: &Step) -> Badge {
    match step.kind {
        _ if step.refusal.is_some() => ("!", "refused", Tone::Destroy),
        StepKind::Create => ("+", "created", Tone::Create),
        StepKind::Update => ("~", "changed", Tone::Update),
        StepKind::Destroy => ("-", "destroyed", Tone::Destroy),
        StepKind::Read => ("<=", "read", Tone::Move),
        StepKind::Move => ("", "moved", Tone::Move),
        StepKind::Import => ("", "imported", Tone::Move),
        StepKind::Forget => (".", "forgotten", Tone::Move),
        _ => ("", "done", Tone::Plain),
    }
}

/// What to say when a row rests on less than a recorded plan.
pub fn tier_note(tier: Tier) -> Option<&'static str> {
    match tier {
        Tier::Recorded => None,
        Tier::Measured => Some(
            "This type is planned from facts measured from its provider, \
             and has not been checked against a recorded plan.",
        ),
        Tier::Unknown => Some(
            "planlab has no facts on this type, so it cannot tell an update from a replacement.",
        ),
    }
}

pub fn replacement_verdict(card: &AttributeCard) -> (&'static str, Tone) {
    match card.replaces {
        Replaces::Always => ("Changing it replaces the object.", Tone::Destroy),
        Replaces::Never => ("It changes in place. The object stays.", Tone::Create),
        Replaces::Sometimes => ("Changing it sometimes replaces the object.", Tone::Update),
        Replaces::ReadOnly => ("Only the provider sets it.", Tone::Plain),
        _ => (
            "Whether changing it replaces the object was not measured.",
            Tone::Plain,
        ),
    }
}

/// The timeline's label for an edit to the object that people call `name`.
pub fn cloud_edit_label(edit: &CloudEdit, name: &str) -> String {
    match edit {
        CloudEdit::Set { attribute, .. } => format!("Changed {attribute} of {name}"),
        CloudEdit::Create { .. } => format!("Created {name} by hand"),
        CloudEdit::Delete { .. } => format!("Deleted {name} by hand"),
        CloudEdit::Mark { marker: None, .. } => format!("Emptied {name}"),
        CloudEdit::Mark { .. } => format!("Marked {name}"),
        _ => format!("Edited {name} by hand"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::row;

    fn check(rows: &[(&str, &str)], expected: &str) {
        let rows = rows.iter().map(|(action, exists)| row("", action, exists));
        assert_eq!(verdict(&rows.collect::<Vec<Row>>()).0, expected);
    }

    #[test]
    fn updating_and_forgetting_destroy_nothing() {
        check(
            &[("Update", "a"), ("Forget", "b")],
            "Nothing in this plan is destroyed.",
        );
    }

    #[test]
    fn the_verdict_names_what_is_deleted_or_replaced() {
        check(&[("Delete", "a")], "1 object is destroyed: a.");
        check(
            &[
                ("DeleteThenCreate", "a"),
                ("CreateThenDelete", "b"),
                ("Delete", "c"),
            ],
            "3 objects are destroyed: a, b and c.",
        );
    }

    #[test]
    fn repeated_and_long_names_are_only_counted() {
        let long = "x".repeat(40);
        check(&[("Delete", &long)], "1 object is destroyed.");
        check(
            &[("Delete", &long), ("Delete", "a"), ("Delete", "a")],
            "3 objects are destroyed: a and 2 more.",
        );
    }
}
