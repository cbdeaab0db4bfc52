//! The `moved` blocks that keep objects whose address has changed.

use super::confirm::{self, origin};
use super::edits::{Overlay, moved_blocks, text_of};
use super::statements::{Ground, Wishes};
use super::{Outcome, Start, Subject, note, some_of};
use crate::address::Address;
use crate::collections::{HashMap, HashSet};
use crate::diagnostic::Diagnostic;
use crate::identity::{Match, Pair, pairs};
use crate::plan::{Changes, Planned};
use crate::render;
use crate::report::{Message, Repair};

/// An object that holds another's id is recognised only once the other has been moved.
const MOST_ROUNDS: usize = 6;

const FILE: &str = "moved.tf";

pub fn moves(subject: Subject) -> Outcome<Repair> {
    let start = subject.start()?;
    let first = &start.planned.changes;
    let ground = Ground::new(first, Some(&start.planned));
    let in_first: HashMap<&Address, &Address> = first
        .resources
        .iter()
        .map(|change| (origin(change), &change.address))
        .collect();
    let try_out = |wishes: &Wishes| {
        let blocks = moved_blocks(ground.statements(wishes));
        let files = with_blocks(subject, &blocks);
        Subject {
            files: &files,
            ..subject
        }
        .plan_unprotected()
        .map(|planned| (blocks, planned))
    };
    let (mut wishes, mut tried) = (Wishes::new(), HashSet::default());
    let mut latest: Option<(String, Planned)> = None;
    for _ in 0..MOST_ROUNDS {
        let changes = latest
            .as_ref()
            .map_or(first, |(_, planned)| &planned.changes);
        let taken: HashSet<Address> = wishes.values().cloned().collect();
        let (mut guesses, known) = (HashSet::default(), tried.len());
        for pair in pairs(changes) {
            let to = &changes.resources[pair.to].address;
            let Some(&from) = in_first.get(origin(&changes.resources[pair.from])) else {
                continue;
            };
            if !wishes.contains_key(from) && !taken.contains(to) && tried.insert((from, to.clone()))
            {
                wishes.insert(from.clone(), to.clone());
                guesses.extend((pair.how == Match::Guess).then(|| to.clone()));
            }
        }
        if tried.len() == known {
            break;
        }
        let mut trial = try_out(&wishes)?;
        let in_vain = confirm::disturbed(&trial.1)
            .filter(|change| change.action.is_replace() && guesses.contains(&change.address));
        let in_vain: HashSet<Address> = in_vain.map(|change| change.address.clone()).collect();
        if !in_vain.is_empty() {
            wishes.retain(|_, to| !in_vain.contains(to));
            trial = try_out(&wishes)?;
        }
        latest = Some(trial);
    }
    match latest.filter(|(blocks, _)| !blocks.is_empty()) {
        Some((blocks, _)) => confirmed(subject, &start, blocks),
        None => Ok(Repair {
            before: start.summary(),
            after: start.summary(),
            notes: vec![nothing_to_move(first)],
            ..Repair::default()
        }),
    }
}

fn confirmed(subject: Subject, start: &Start, blocks: String) -> Outcome<Repair> {
    let files = with_blocks(subject, &blocks);
    let planned = Subject {
        files: &files,
        ..subject
    }
    .plan()?;
    confirm::no_new_destruction(start, &planned, |change| Some(origin(change)))?;
    Ok(Repair {
        files: files.changes(),
        moved_blocks: blocks,
        commands: Vec::new(),
        before: start.summary(),
        after: Some(render::summary(&planned.changes)),
        notes: shift_note(&planned.changes)
            .into_iter()
            .chain(confirm::closing_notes(&planned))
            .collect(),
    })
}

fn with_blocks<'a>(subject: Subject<'a>, blocks: &str) -> Overlay<'a> {
    let names = subject.files.list("");
    let neighbour = names.iter().filter(|name| name.ends_with(".tf")).min();
    let neighbour = neighbour.and_then(|name| text_of(subject.files, name));
    let mut files = Overlay::new(subject.files);
    files.append(FILE, blocks, &neighbour.unwrap_or_default());
    files
}

/// With no configuration, nothing can be planned, so guesses are left out.
pub fn moves_in_plan(changes: &Changes) -> Repair {
    let address = |position: usize| changes.resources[position].address.clone();
    let is_sure = |pair: &Pair| pair.how != Match::Guess;
    let sure = pairs(changes).into_iter().filter(is_sure);
    let wishes = sure
        .map(|pair| (address(pair.from), address(pair.to)))
        .collect();
    let blocks = moved_blocks(Ground::new(changes, None).statements(&wishes));
    let unconfirmed = Diagnostic::warning(None, "These blocks are unconfirmed").detail(
        "They were matched from the plan alone. Without the configuration and the state, planlab \
         cannot plan them.",
    );
    let notes = match blocks.is_empty() {
        true => vec![nothing_to_move(changes)],
        false => shift_note(changes)
            .into_iter()
            .chain([unconfirmed.unplaced(), confirm::real_plan()])
            .collect(),
    };
    Repair {
        moved_blocks: blocks,
        before: Some(render::summary(changes)),
        notes,
        ..Repair::default()
    }
}

fn nothing_to_move(changes: &Changes) -> Message {
    let detail = "No object that this plan destroys is wanted at another address that a moved \
                  block could reach.";
    shift_note(changes).unwrap_or_else(|| note("There is nothing to move", detail))
}

pub fn shift_note(changes: &Changes) -> Option<Message> {
    let shifted = pairs(changes)
        .into_iter()
        .filter(|pair| pair.how == Match::Shifted);
    let shifted = some_of(shifted.map(|pair| &changes.resources[pair.from].address));
    let warning = Diagnostic::warning(None, "moved cannot renumber a count")
        .detail(format!(
            "These objects are now wanted at another index: {shifted}."
        ))
        .hint("Migrate the block to for_each, or renumber the state with terraform state mv.");
    (!shifted.is_empty()).then(|| warning.unplaced())
}
