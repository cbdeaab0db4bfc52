//! Why a plan does what it does, and which of its victims are bystanders.
//!
//! `identity` says at which address each object is now wanted, and `blame` carries that to what
//! depends on it. `intent` looks for evidence that the rest was asked for. `chain`, `assumptions`
//! and `verdict` put it all into words.

mod advice;
mod assumptions;
mod blame;
mod chain;
mod edit;
mod intent;
mod markdown;
mod position;
mod reach;
mod trace;
mod tracer;
mod verdict;
mod words;

pub use assumptions::note;
pub use trace::Written;

use crate::address::{Address, Mode};
use crate::collections::{HashMap, HashSet};
use crate::identity::objects::{Id, Objects};
use crate::identity::{Fate, Match, Pairing};
use crate::plan::{Change, Changes, PlanMode};
use crate::render;
use crate::report::{Action, Mark, Role, Sentence};
use blame::{Blame, Link};
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

/// What is known of a plan before any of it is judged.
struct Evidence<'a> {
    changes: &'a Changes,
    objects: Objects<'a>,
    pairing: Pairing,
    /// For each address that asks for an object which exists elsewhere, that object.
    arrivals: HashMap<Id, Id>,
    /// The configuration, and the one that was last applied.
    now: Option<Written<'a>>,
    then: Option<Written<'a>>,
    /// What a refresh found changed or gone.
    drift: HashMap<&'a Address, &'a Change>,
    /// The addresses at which the configuration that was last applied plans no change.
    settled: HashSet<&'a Address>,
    /// For each change that is made from an assumed value, that assumption's position.
    assumed: HashMap<&'a Address, usize>,
    traces: Memo<(String, String), [Option<trace::Trace>; 2]>,
}

pub struct Analysis<'a> {
    evidence: Evidence<'a>,
    blame: Blame,
    /// The changes that have rows.
    rows: Vec<Id>,
    /// Every text that is sensitive somewhere in the plan.
    secrets: OnceCell<HashSet<String>>,
    openings: Memo<(String, String), Vec<Sentence>>,
}

/// What all the instances of a block share is worked out once.
struct Memo<K, V>(RefCell<HashMap<K, Rc<V>>>);

impl<K: std::hash::Hash + Eq, V> Memo<K, V> {
    fn new() -> Self {
        Self(RefCell::default())
    }

    fn get(&self, key: K, make: impl FnOnce() -> V) -> Rc<V> {
        let known = self.0.borrow().get(&key).cloned();
        known.unwrap_or_else(|| {
            let made = Rc::new(make());
            self.0.borrow_mut().insert(key, made.clone());
            made
        })
    }
}

impl<'a> Analysis<'a> {
    pub fn new(changes: &'a Changes, now: Option<Written<'a>>, then: Option<Written<'a>>) -> Self {
        let objects = Objects::new(&changes.resources);
        let pairing = Pairing::new(&objects, changes);
        let arrivals = objects
            .ids()
            .filter_map(|id| Some((pairing.fates[id].wanted_at()?, id)))
            .collect();
        let earlier = then.iter().flat_map(|then| &then.planned.changes.resources);
        let settled = earlier.filter(|change| change.action == Action::NoOp);
        let assumptions = changes.assumptions.iter().enumerate().rev();
        let evidence = Evidence {
            settled: settled.map(|change| &change.address).collect(),
            assumed: assumptions
                .flat_map(|(at, it)| it.decided.iter().map(move |address| (address, at)))
                .collect(),
            changes,
            objects,
            pairing,
            arrivals,
            now,
            then,
            drift: changes
                .drift
                .iter()
                .map(|drift| (&drift.address, drift))
                .collect(),
            traces: Memo::new(),
        };
        let has_row = |id: &Id| {
            let change = &changes.resources[*id];
            change.address.resource.mode == Mode::Managed || change.action == Action::Read
        };
        Self {
            blame: Blame::new(&evidence),
            rows: (0..changes.resources.len()).filter(has_row).collect(),
            openings: Memo::new(),
            secrets: OnceCell::new(),
            evidence,
        }
    }

    pub fn marks(&self) -> Vec<Mark> {
        let mark = |id: &Id| Mark {
            address: self.evidence.objects.address(*id).to_string(),
            role: self.blame.roles[*id],
            actions: Vec::from_iter(
                render::actions(self.evidence.objects.action(*id))
                    .iter()
                    .map(ToString::to_string),
            ),
            cause: self.cause(*id).map(str::to_owned),
            wanted_at: self
                .evidence
                .wanted_at(*id)
                .and_then(|at| self.rows.binary_search(&at).ok()),
            removed: self.is_removed(*id),
        };
        self.rows.iter().map(mark).collect()
    }

    fn cause(&self, id: Id) -> Option<&'static str> {
        let words = match (&self.blame.links[id], self.evidence.pairing.fates[id]) {
            (Some(Link::Position { .. }), _) => "by a position",
            (Some(Link::Depends { .. }), _) => "by a dependency",
            (None, Fate::Wanted(_, Match::Shifted)) => "by the shift",
            (None, Fate::Wanted(_, Match::Misplaced)) => "by a wrong move",
            (None, Fate::Wanted(_, Match::Retyped)) => "by the new type",
            (None, _) => "by the new address",
        };
        (self.blame.roles[id] == Role::Collateral).then_some(words)
    }

    fn is_removed(&self, id: Id) -> bool {
        let Evidence {
            changes,
            objects,
            pairing,
            ..
        } = &self.evidence;
        match pairing.fates[id] {
            _ if matches!(self.blame.roles[id], Role::Collateral | Role::Unexplained) => false,
            Fate::Dropped => true,
            Fate::Unsettled => {
                objects.action(id) == Action::Delete
                    && changes.mode == PlanMode::Normal
                    && objects.changes[id].deposed.is_none()
            }
            Fate::Wanted(..) | Fate::Indistinct | Fate::Unclear => false,
        }
    }
}

impl Evidence<'_> {
    /// Whether the object fitted the configuration that was last applied, so that only the edit
    /// can have caused its change.
    fn was_settled(&self, id: Id) -> bool {
        let change = &self.objects.changes[id];
        self.settled
            .contains(change.previous_address.as_ref().unwrap_or(&change.address))
    }

    /// The assumption that a change is made from. What fitted the state before the edit was
    /// assumed rightly.
    fn assumption_behind(&self, id: Id) -> Option<usize> {
        let at = self.assumed.get(self.objects.address(id))?;
        (!self.was_settled(id)).then_some(*at)
    }

    /// Where an object is wanted, if that is more than a guess.
    fn wanted_at(&self, id: Id) -> Option<Id> {
        match self.pairing.fates[id] {
            Fate::Wanted(at, how) if how != Match::Guess => Some(at),
            _ => None,
        }
    }
}
