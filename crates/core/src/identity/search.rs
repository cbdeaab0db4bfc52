//! The state of the search for renames: which objects and addresses are paired so far, and the
//! helpers that the rules share.

use super::likeness::Likeness;
use super::pairing::{Fate, Match};
use crate::collections::HashSet;
use crate::dependencies::Dependencies;
use crate::objects::{ChangeId, Objects};
use std::collections::BTreeMap;

/// How much speaks for each pair of an existing object and an address.
pub type Scores = BTreeMap<(ChangeId, ChangeId), usize>;

/// Gives the text by which objects and addresses are matched, such as a name.
pub type Mark<'a> = &'a dyn Fn(ChangeId) -> Option<String>;

/// Old objects and new addresses whose values fit each other equally well.
pub struct Ambiguity {
    pub old: Vec<ChangeId>,
    pub new: Vec<ChangeId>,
}

pub struct Search<'a> {
    pub objects: &'a Objects<'a>,
    pub dependencies: &'a Dependencies,
    pub fates: &'a mut [Fate],
    pub ambiguities: Vec<Ambiguity>,
    /// The addresses that have their object.
    taken: HashSet<ChangeId>,
}

impl<'a> Search<'a> {
    pub fn new(
        objects: &'a Objects<'a>,
        dependencies: &'a Dependencies,
        fates: &'a mut [Fate],
    ) -> Self {
        Self {
            taken: fates.iter().filter_map(Fate::wanted_at).collect(),
            ambiguities: Vec::new(),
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

    pub fn is_unplaced(&self, object: ChangeId) -> bool {
        self.fates[object].wanted_at().is_none()
    }

    pub fn is_vacant(&self, address: ChangeId) -> bool {
        !self.taken.contains(&address)
    }

    /// Those of the objects and of the addresses that are in no pair yet.
    pub fn free(&self, old: &[ChangeId], new: &[ChangeId]) -> (Vec<ChangeId>, Vec<ChangeId>) {
        let (mut old, mut new) = (old.to_vec(), new.to_vec());
        old.retain(|id| self.is_unplaced(*id));
        new.retain(|id| self.is_vacant(*id));
        (old, new)
    }

    pub fn pair(&mut self, old: ChangeId, new: ChangeId, how: Match) {
        self.fates[old] = Fate::Wanted(new, how);
        self.taken.insert(new);
    }

    /// The unpaired objects and addresses that have the same label, where no others have it.
    pub fn by_label(&self, old: &[ChangeId], new: &[ChangeId]) -> Vec<(ChangeId, ChangeId)> {
        let objects = self.objects;
        self.one_to_one(
            (old, &|id| objects.old_label(id)),
            (new, &|id| objects.new_label(id)),
        )
    }

    /// The unpaired objects and addresses that have the same mark, where no others have it.
    pub fn one_to_one(
        &self,
        (old, mark_of_old): (&[ChangeId], Mark),
        (new, mark_of_new): (&[ChangeId], Mark),
    ) -> Vec<(ChangeId, ChangeId)> {
        let (old, new) = self.free(old, new);
        let mut groups: BTreeMap<String, [Vec<ChangeId>; 2]> = BTreeMap::new();
        for (side, ids, mark) in [(0, old, mark_of_old), (1, new, mark_of_new)] {
            for id in ids {
                if let Some(mark) = mark(id) {
                    groups.entry(mark).or_default()[side].push(id);
                }
            }
        }
        let only = |[old, new]: &[Vec<ChangeId>; 2]| match (&old[..], &new[..]) {
            (&[old], &[new]) if old != new => Some((old, new)),
            _ => None,
        };
        groups.values().filter_map(only).collect()
    }
}

/// The pairs in which each side scores higher with the other than with anything else.
pub fn clear_winners(scores: &Scores) -> Vec<(ChangeId, ChangeId)> {
    let mut best: BTreeMap<(bool, ChangeId), (usize, usize)> = BTreeMap::new();
    for (&(old, new), &score) in scores {
        for side in [(false, old), (true, new)] {
            let (highest, holders) = best.entry(side).or_default();
            if score > *highest {
                (*highest, *holders) = (score, 0);
            }
            *holders += usize::from(score == *highest);
        }
    }
    let wins = |(&(old, new), &score): (&(ChangeId, ChangeId), &usize)| {
        (best[&(false, old)] == (score, 1) && best[&(true, new)] == (score, 1))
            .then_some((old, new))
    };
    scores.iter().filter_map(wins).collect()
}
