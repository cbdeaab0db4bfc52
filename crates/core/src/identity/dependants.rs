//! Raises or lowers the certainty of a pair by looking at the objects that held the old one's id.

use super::ambiguity::tally;
use super::pairing::{Fate, Match};
use super::search::{Search, clear_winners};
use crate::collections::HashMap;
use crate::objects::{ChangeId, block};
use crate::report::Action;

impl Search<'_> {
    /// An edited object may share too little to be recognised. It is still likely to be the new
    /// one if what held its id now waits for that one, and a single value changes in place.
    pub fn trust_repointed_holders(&mut self) {
        let likeness = self.likeness();
        let votes = self.votes().into_iter();
        let repointed = votes.filter(|it| it.holder.is_some_and(|id| self.is_known_by_itself(id)));
        for (old, new) in clear_winners(&tally(repointed)) {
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

    /// A holder that was recognised only through the id that it holds is no evidence.
    fn is_known_by_itself(&self, id: ChangeId) -> bool {
        let has_own_value = |place| self.likeness().shared(id, place).next().is_some();
        self.place_of(id)
            .is_some_and(|place| place == id || has_own_value(place))
    }

    /// In a block of identical members, a removed one looks just like an added one. The pair is
    /// doubtful if the old one's holder goes too, and a different holder waits for the new one.
    pub fn doubt_those_with_other_holders(&mut self) {
        let (objects, likeness) = (self.objects, self.likeness());
        let mut waiting: HashMap<(ChangeId, &str), Vec<ChangeId>> = HashMap::default();
        for id in objects.ids() {
            for link in self.dependencies.awaited_by(id) {
                let key = (link.owner, objects.type_name(id));
                waiting.entry(key).or_default().push(id);
            }
        }
        for holder in objects.ids() {
            let fate = self.fates[holder];
            let is_deleted = objects.action(holder) == Action::Delete;
            if fate != Fate::Dropped && !(is_deleted && fate.trusted_place().is_none()) {
                continue;
            }
            let is_another = |id: &ChangeId| !likeness.differences(holder, *id).is_empty();
            for old in self.dependencies.ids_in(holder).iter().map(|it| it.owner) {
                if let Some(new) = self.fates[old].trusted_place()
                    && objects.action(old) == Action::Delete
                    && let Some(successors) = waiting.get(&(new, objects.type_name(holder)))
                    && successors.iter().all(is_another)
                    && self.has_identical_member(new)
                {
                    self.pair(old, new, Match::Guess);
                }
            }
        }
    }

    fn has_identical_member(&self, new: ChangeId) -> bool {
        let objects = self.objects;
        let asks_the_same = |other: ChangeId| {
            let mut leaves = objects.after(new).iter();
            leaves.all(|(path, value)| objects.after(other).get(path) == Some(value))
        };
        let mut members = objects.in_block(&block(objects.address(new))).iter();
        members.any(|id| *id != new && objects.is_wanted(*id) && asks_the_same(*id))
    }
}
