//! Weighs a pair again by the objects that hold the old one's id.

use super::objects::{Id, block};
use super::pairing::{Certainty, Fate, Match};
use super::search::{Search, clear_winners};
use crate::collections::HashMap;
use crate::report::Action;

impl Search<'_> {
    /// An edited object may share too little to be recognised. It is still likely to be the new
    /// one if what held its id now waits for that one, and a single value changes in place.
    pub fn trust_repointed_holders(&mut self) {
        let likeness = self.likeness();
        for (old, new) in clear_winners(&self.references().by_holders) {
            if self.fates[old] == Fate::Wanted(new, Match::Guess)
                && let [path] = likeness.differences(old, new)[..]
                && likeness.changes_in_place(new, path)
                && likeness.shared(old, new).next().is_some()
                && likeness.other_name(old, new).is_none()
            {
                self.pair(old, new, Match::Edited);
            }
        }
    }

    /// Among identical members, the one that is left over equals the one that is new. They are
    /// two objects if what held the first is destroyed, and something else waits for the second.
    pub fn doubt_those_with_other_holders(&mut self) {
        let (objects, likeness) = (self.objects, self.likeness());
        let with = |action| {
            objects
                .ids()
                .filter(move |id| objects.action(*id) == action)
        };
        let mut waiting: HashMap<Id, Vec<Id>> = HashMap::default();
        for id in with(Action::Create) {
            for link in self.holdings.awaited_by(id) {
                waiting.entry(link.owner).or_default().push(id);
            }
        }
        let is_certain = |fate: Fate| match fate {
            Fate::Wanted(at, how) if how.certainty() > Certainty::Doubtful => Some(at),
            _ => None,
        };
        for holder in with(Action::Delete) {
            if is_certain(self.fates[holder]).is_some() {
                continue;
            }
            let is_another = |id: &Id| {
                objects.address(*id).resource.type_name
                    == objects.address(holder).resource.type_name
                    && !likeness.differences(holder, *id).is_empty()
            };
            for old in self.holdings.of(holder).iter().map(|held| held.owner) {
                if let Some(new) = is_certain(self.fates[old])
                    && objects.action(old) == Action::Delete
                    && waiting
                        .get(&new)
                        .is_some_and(|ids| ids.iter().all(is_another))
                    && self.has_identical_member(new)
                {
                    self.pair(old, new, Match::Guess);
                }
            }
        }
    }

    fn has_identical_member(&self, new: Id) -> bool {
        let objects = self.objects;
        let asks_the_same = |other: Id| {
            let mut leaves = objects.after(new).iter();
            leaves.all(|(path, value)| objects.after(other).get(path) == Some(value))
        };
        let mut members = objects.in_block(&block(objects.address(new))).iter();
        members.any(|id| *id != new && objects.is_wanted(*id) && asks_the_same(*id))
    }
}
