//! Compares the plan after a repair with the plan before it, to refuse a repair that does harm and
//! to list what is still changed.

use super::{Outcome, Start, note, some_of};
use crate::address::Address;
use crate::collections::HashSet;
use crate::diagnostic::Diagnostic;
use crate::objects::is_current;
use crate::plan::{Change, PlanRun};
use crate::report::{Action, Message};

/// Where the state has the object, which is the same in both plans.
pub fn origin(change: &Change) -> &Address {
    change.previous_address.as_ref().unwrap_or(&change.address)
}

pub fn managed(planned: &PlanRun) -> impl Iterator<Item = &Change> {
    planned.changes.resources.iter().filter(|it| is_current(it))
}

/// Refuses a repair that destroys an object which the plan without it keeps. `was` gives an
/// object's address in the state before the repair. It gives None for one that the user's edit
/// removed: a shift may have kept that one by accident, and the repair is right to destroy it.
pub fn no_new_destruction<'a>(
    before: &Start,
    after: &'a PlanRun,
    was: impl Fn(&'a Change) -> Option<&'a Address>,
) -> Outcome<()> {
    let is_destroyed = |change: &&Change| change.action.destroys();
    let known = HashSet::from_iter(managed(&before.planned).filter(is_destroyed).map(origin));
    let mut new = Vec::from_iter(managed(after).filter(is_destroyed).filter_map(was));
    new.retain(|address| !known.contains(address));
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
