//! Pairs each old object with the address that now asks for it. A plan's objects go in, and a
//! [`Fate`] for each comes out. Shifts within a block are found first, and then renames between
//! blocks.

use super::series::{self, Series};
use super::{rename, shift};
use crate::collections::{HashMap, HashSet};
use crate::dependencies::{Dependencies, Source};
use crate::objects::{ChangeId, Objects};
use crate::plan::{Changes, PlanMode, PlanRun};
use crate::report::Action;

/// Why an object is taken to be the one that another address asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    /// Its values, or those of what it belongs to, shifted to another key of its block.
    Shifted,
    /// It is destroyed, and the same is created elsewhere.
    Equal,
    /// A wrong move put it at another object's address, or another object at its own.
    Misplaced,
    /// The same is created as another resource type, which a `moved` block rarely can follow.
    Retyped,
    /// Much the same, with an edit that could be made in place.
    Edited,
    /// One of several equal objects, all of which are still wanted.
    Interchangeable,
    /// Too weak to call it collateral.
    Guess,
}

/// What the configuration now wants of an old object, whatever the plan does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Nothing says that it belongs anywhere but where it is.
    Unsettled,
    /// This other address asks for it.
    Wanted(ChangeId, Match),
    /// Others shifted, and no address asks for this one.
    Dropped,
    /// Fewer of its like are wanted, and nothing says which.
    Indistinct,
    /// It is destroyed, and any of several new objects may be meant to be it.
    Unclear,
}

impl Fate {
    /// Where the object is wanted, if that is sure or likely.
    pub fn trusted_place(&self) -> Option<ChangeId> {
        match self {
            Fate::Wanted(at, how) if how.certainty() > Certainty::Doubtful => Some(*at),
            _ => None,
        }
    }

    pub fn wanted_at(&self) -> Option<ChangeId> {
        match self {
            Fate::Wanted(at, _) => Some(*at),
            _ => None,
        }
    }
}

/// Positions in [`Changes::resources`]. No position is `from` twice, or `to` twice.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub from: usize,
    pub to: usize,
    pub how: Match,
}

/// How far a pair can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// Another pairing would do as well, or the evidence is thin. Only the user can choose.
    Doubtful,
    /// The two differ, but no other object comes near.
    Likely,
    Sure,
}

impl Match {
    pub fn certainty(self) -> Certainty {
        match self {
            Self::Shifted | Self::Equal | Self::Misplaced | Self::Retyped => Certainty::Sure,
            Self::Edited => Certainty::Likely,
            Self::Interchangeable | Self::Guess => Certainty::Doubtful,
        }
    }
}

/// Each existing object that another address now asks for.
pub fn pairs(planned: &PlanRun) -> Vec<Pair> {
    pairs_in(&planned.changes, Source::Graph(&planned.program))
}

pub fn pairs_in(changes: &Changes, source: Source) -> Vec<Pair> {
    let objects = Objects::new(&changes.resources);
    let dependencies = Dependencies::new(&objects, &changes.awaited, source);
    let fates = Pairing::new(&objects, &dependencies, changes.mode).fates;
    let pair = |(from, fate)| match fate {
        Fate::Wanted(to, how) => Some(Pair { from, to, how }),
        _ => None,
    };
    fates.into_iter().enumerate().filter_map(pair).collect()
}

pub struct Pairing {
    pub fates: Vec<Fate>,
    pub series: Vec<Series>,
    /// For an object whose own values show no shift, the shifted object that it follows.
    pub leaders: HashMap<ChangeId, ChangeId>,
    /// For the other shifted objects, the position of their series in `series`.
    pub shifted_in: HashMap<ChangeId, usize>,
}

impl Pairing {
    pub fn new(objects: &Objects, dependencies: &Dependencies, mode: PlanMode) -> Self {
        let mut pairing = Self {
            fates: vec![Fate::Unsettled; objects.changes.len()],
            series: series::all(objects),
            leaders: HashMap::default(),
            shifted_in: HashMap::default(),
        };
        if mode == PlanMode::Normal {
            let mut shifts = pairing.find_shifts(objects);
            pairing.follow_modules(objects, &shifts);
            pairing.follow_owners(objects, dependencies, &mut shifts);
            if rename::find(objects, dependencies, &mut pairing.fates) {
                pairing.follow_owners(objects, dependencies, &mut shifts);
            }
            pairing.keep_one_for_each_address();
            pairing.note_look_alikes(objects);
        }
        pairing
    }

    /// When a count of identical objects shrinks, the last go, whichever the user had in mind.
    fn note_look_alikes(&mut self, objects: &Objects) {
        for series in self.series.iter().filter(|it| it.numbered) {
            if let Some(([.., last], gone @ [first, ..])) =
                series.old.split_at_checked(series.new.len())
                && series.is_unpaired(&self.fates)
                && shift::are_alike(objects, series, *last, *first)
            {
                let destroyed = gone
                    .iter()
                    .filter(|id| objects.action(**id) == Action::Delete);
                destroyed.for_each(|id| self.fates[*id] = Fate::Indistinct);
            }
        }
    }

    /// Shifts at two levels of one address can both send an object there.
    fn keep_one_for_each_address(&mut self) {
        let mut claimed = HashSet::default();
        for fate in &mut self.fates {
            if fate.wanted_at().is_some_and(|at| !claimed.insert(at)) {
                *fate = Fate::Unsettled;
            }
        }
    }
}
