//! Holds the plan after a repair against the plan before it.

use super::{Outcome, Start, note, some_of};
use crate::address::{Address, Mode};
use crate::collections::HashSet;
use crate::diagnostic::Diagnostic;
use crate::plan::{Change, PlanRun};
use crate::report::{Action, Message};

/// Where the state has the object, which is the same in both plans.
pub fn origin(change: &Change) -> &Address {
    change.previous_address.as_ref().unwrap_or(&change.address)
}

pub fn managed(planned: &PlanRun) -> impl Iterator<Item = &Change> {
    let is_current = |change: &&Change| {
        change.address.resource.mode == Mode::Managed && change.deposed.is_none()
    };
    planned.changes.resources.iter().filter(is_current)
}

/// `was` gives an object's address in the state before the repair, or None if the reader's edit
/// removed it. A shift may have spared that one and destroyed another, so its loss is not new.
pub fn no_new_destruction<'a>(
    before: &Start,
    after: &'a PlanRun,
    was: impl Fn(&'a Change) -> Option<&'a Address>,
) -> Outcome<()> {
    let destroyed = |change: &&Change| change.action.destroys();
    let doomed: HashSet<_> = managed(&before.planned)
        .filter(destroyed)
        .map(origin)
        .collect();
    let new: Vec<_> = managed(after)
        .filter(destroyed)
        .filter_map(was)
        .filter(|address| !doomed.contains(address))
        .collect();
    if new.is_empty() {
        return Ok(());
    }
    let error = Diagnostic::error(None, "The repair would destroy more").detail(format!(
        "Planned, it destroys {}. Nothing was changed.",
        some_of(new)
    ));
    Err(vec![before.subject.labelled(error.unplaced())])
}

/// The objects that are kept and yet rewritten or replaced.
pub fn disturbed(planned: &PlanRun) -> impl Iterator<Item = &Change> {
    managed(planned).filter(|change| change.action == Action::Update || change.action.is_replace())
}

/// What the repaired plans still do to existing objects, and the request for a real plan.
pub fn closing_notes<'a>(
    starts: &[Start],
    after: impl IntoIterator<Item = &'a PlanRun>,
) -> Vec<Message> {
    let labelled = |(start, after): (&Start, _)| Some(start.subject.labelled(remaining(after)?));
    let notes = starts.iter().zip(after).filter_map(labelled);
    notes.chain([real_plan()]).collect()
}

fn remaining(after: &PlanRun) -> Option<Message> {
    let with = |wanted: fn(Action) -> bool| {
        let changes = managed(after).filter(|change| wanted(change.action));
        some_of(changes.map(|change| &change.address))
    };
    let remaining = [
        ("destroys", with(|action| action == Action::Delete)),
        ("replaces", with(Action::is_replace)),
        ("updates", with(|action| action == Action::Update)),
    ];
    let sentences: Vec<_> = remaining
        .iter()
        .filter(|(_, addresses)| !addresses.is_empty())
        .map(|(verb, addresses)| format!("It {verb} {addresses}."))
        .collect();
    (!sentences.is_empty()).then(|| note("What the plan still does", sentences.join(" ")))
}

pub fn real_plan() -> Message {
    note(
        "Confirm it with a real plan",
        "Run terraform plan, and read what it destroys, before you apply this to real \
         infrastructure.",
    )
}
