//! The pairs found so far, and the ways to add to them.

use super::likeness::Likeness;
use super::pairing::{Fate, Match};
use crate::collections::HashSet;
use crate::dependencies::Dependencies;
use crate::objects::{Id, Objects};
use std::collections::BTreeMap;

/// How much speaks for each pair of an existing object and an address.
pub type Scores = BTreeMap<(Id, Id), usize>;

/// Gives the text by which objects and addresses are matched, such as a name.
pub type Mark<'a> = &'a dyn Fn(Id) -> Option<String>;

/// Objects and addresses that their values cannot choose between.
pub struct Tie {
    pub old: Vec<Id>,
    pub new: Vec<Id>,
}

pub struct Search<'a> {
    pub objects: &'a Objects<'a>,
    pub dependencies: &'a Dependencies,
    pub fates: &'a mut [Fate],
    pub ties: Vec<Tie>,
    /// The addresses that have their object.
    taken: HashSet<Id>,
}

impl<'a> Search<'a> {
    pub fn new(
        objects: &'a Objects<'a>,
        dependencies: &'a Dependencies,
        fates: &'a mut [Fate],
    ) -> Self {
        Self {
            taken: fates.iter().filter_map(Fate::wanted_at).collect(),
            ties: Vec::new(),
            objects,
            dependencies,
            fates,
        }
    }

    pub fn likeness(&self) -> Likeness<'a> {
        Likeness {
            objects: self.objects,
            dependencies: self.dependencies,
        }
    }

    pub fn is_unplaced(&self, object: Id) -> bool {
        self.fates[object].wanted_at().is_none()
    }

    pub fn is_vacant(&self, address: Id) -> bool {
        !self.taken.contains(&address)
    }

    /// Those of the objects and of the addresses that are in no pair yet.
    pub fn free(&self, old: &[Id], new: &[Id]) -> (Vec<Id>, Vec<Id>) {
        (
            old.iter()
                .copied()
                .filter(|id| self.is_unplaced(*id))
                .collect(),
            new.iter()
                .copied()
                .filter(|id| self.is_vacant(*id))
                .collect(),
        )
    }

    pub fn pair(&mut self, old: Id, new: Id, how: Match) {
        self.fates[old] = Fate::Wanted(new, how);
        self.taken.insert(new);
    }

    /// The free objects and addresses that alone have their mark on each side.
    pub fn one_to_one(
        &self,
        (old, mark_of_old): (&[Id], Mark),
        (new, mark_of_new): (&[Id], Mark),
    ) -> Vec<(Id, Id)> {
        let (old, new) = self.free(old, new);
        let mut groups: BTreeMap<String, [Vec<Id>; 2]> = BTreeMap::new();
        for (side, (ids, mark)) in [(old, mark_of_old), (new, mark_of_new)]
            .into_iter()
            .enumerate()
        {
            for id in ids {
                if let Some(mark) = mark(id) {
                    groups.entry(mark).or_default()[side].push(id);
                }
            }
        }
        let only = |[old, new]: &[Vec<Id>; 2]| match (&old[..], &new[..]) {
            (&[old], &[new]) if old != new => Some((old, new)),
            _ => None,
        };
        groups.values().filter_map(only).collect()
    }
}

/// The pairs in which each side scores higher with the other than with anything else.
pub fn clear_winners(scores: &Scores) -> Vec<(Id, Id)> {
    let mut best: BTreeMap<(bool, Id), (usize, usize)> = BTreeMap::new();
    for (&(old, new), &score) in scores {
        for side in [(false, old), (true, new)] {
            let (highest, holders) = best.entry(side).or_default();
            if score > *highest {
                (*highest, *holders) = (score, 0);
            }
            *holders += usize::from(score == *highest);
        }
    }
    let wins = |(&(old, new), &score): (&(Id, Id), &usize)| {
        (best[&(false, old)] == (score, 1) && best[&(true, new)] == (score, 1))
            .then_some((old, new))
    };
    scores.iter().filter_map(wins).collect()
}
