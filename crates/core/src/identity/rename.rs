//! Finds objects that are destroyed at one address while their like is created at another.

use super::likeness::is_descriptive;
use super::pairing::{Certainty, Fate, Match};
use super::search::{Scores, Search, Tie, clear_winners};
use super::{misplaced, retyped};
use crate::collections::{HashMap, HashSet, Sort};
use crate::dependencies::Dependencies;
use crate::objects::{Id, Leaves, Objects, attribute, block, keys, prefixes};
use crate::report::Action;
use std::collections::BTreeMap;
use std::mem::discriminant;

/// As in `terraform-20240101120000000000000001`.
const DIGITS_OF_A_MADE_UP_NAME: usize = 16;

/// Each wanted object is compared with at most this many that differ from it.
const MOST_CANDIDATES: usize = 32;

pub fn find(objects: &Objects, dependencies: &Dependencies, fates: &mut [Fate]) {
    let mut search = Search::new(objects, dependencies, fates);
    let mut types: BTreeMap<&str, [Vec<Id>; 2]> = BTreeMap::new();
    for id in objects.ids() {
        let side = match objects.action(id) {
            Action::Delete if search.fates[id] == Fate::Unsettled => 0,
            Action::Create if search.is_vacant(id) => 1,
            _ => continue,
        };
        types
            .entry(&objects.address(id).resource.type_name)
            .or_default()[side]
            .push(id);
    }
    let both = || {
        types
            .values()
            .filter(|[old, new]| !old.is_empty() && !new.is_empty())
    };
    both().for_each(|[old, new]| search.equal(old, new));
    search.break_ties();
    both().for_each(|[old, new]| search.same_name(old, new));
    misplaced::find(&mut search, &types);
    both().for_each(|[old, new]| search.similar(old, new));
    search.break_ties();
    retyped::find(&mut search, &types);
    search.trust_repointed_holders();
    search.doubt_those_with_other_holders();
    search.follow_doubts_about_owners();
    both().for_each(|[old, new]| search.leftovers(old, new));
}

impl Search<'_> {
    fn equal(&mut self, old: &[Id], new: &[Id]) {
        let (objects, likeness) = (self.objects, self.likeness());
        let having = holders_of_values(objects, old);
        let mut alike: BTreeMap<&Leaves, Vec<Id>> = BTreeMap::new();
        new.iter()
            .for_each(|id| alike.entry(objects.after(*id)).or_default().push(*id));
        let mut alike = Vec::from_iter(alike);
        // The more a new object says about itself, the earlier it picks.
        alike.order_by_key(|(leaves, _)| usize::MAX - leaves.len());
        for (leaves, places) in alike {
            let holders = leaves
                .iter()
                .filter(|(_, value)| *value != "0")
                .map(|(path, value)| {
                    having
                        .get(&(attribute(path), &**value))
                        .map_or(&[][..], Vec::as_slice)
                });
            let mut candidates = holders.min_by_key(|ids| ids.len()).unwrap_or(old).to_vec();
            candidates.retain(|id| {
                self.is_unplaced(*id) && likeness.differences(*id, places[0]).is_empty()
            });
            match (&candidates[..], &places[..]) {
                ([], _) => {}
                (&[old], &[new]) => self.pair(old, new, self.judge(old, new)),
                _ => self.ties.push(Tie {
                    old: candidates,
                    new: places,
                }),
            }
        }
    }

    /// How surely an object is the one that an address wants, given that no other comes closer.
    pub fn judge(&self, old: Id, new: Id) -> Match {
        let (objects, likeness) = (self.objects, self.likeness());
        let differences = likeness.differences(old, new);
        if differences.is_empty() {
            return if self.loses_its_name(old, new) {
                Match::Guess
            } else {
                Match::Equal
            };
        }
        let is_in_place = differences
            .iter()
            .all(|path| likeness.changes_in_place(new, path));
        let has_same_name = objects
            .old_label(old)
            .is_some_and(|it| Some(it) == objects.new_label(new));
        let edits = differences
            .iter()
            .filter(|path| !is_descriptive(path))
            .count();
        let shared = likeness.shared(old, new).count();
        let is_mostly_the_same =
            shared >= (2 * edits).max(1) && likeness.other_name(old, new).is_none();
        match is_in_place && (has_same_name || is_mostly_the_same) {
            true => Match::Edited,
            false => Match::Guess,
        }
    }

    /// A name that the provider is left to choose matches any, so there the address must agree.
    fn loses_its_name(&self, old: Id, new: Id) -> bool {
        let objects = self.objects;
        let is_given = |name: &String| {
            name.matches(|c: char| c.is_ascii_digit()).count() < DIGITS_OF_A_MADE_UP_NAME
        };
        let is_named_by_another = self
            .dependencies
            .ids_in(old)
            .iter()
            .any(|held| objects.is_unknown(new, &held.path) && objects.is_affected(held.owner));
        objects.old_label(old).is_some_and(|name| is_given(&name))
            && objects.new_label(new).is_none()
            && objects.address(old).resource != objects.address(new).resource
            && !is_named_by_another
    }

    /// An object that is renamed and edited at once often still has its name.
    fn same_name(&mut self, old: &[Id], new: &[Id]) {
        let objects = self.objects;
        for (old, new) in self.one_to_one(
            (old, &|id| objects.old_label(id)),
            (new, &|id| objects.new_label(id)),
        ) {
            self.pair(old, new, self.judge(old, new));
        }
    }

    /// Pairs those that share the most. One member of a block swapped for another shares what all
    /// the members do, so within a block only values that the others and the key lack count.
    fn similar(&mut self, old: &[Id], new: &[Id]) {
        let (objects, likeness) = (self.objects, self.likeness());
        let (old, new) = self.free(old, new);
        let having = holders_of_values(objects, &old);
        let mut staying: HashMap<String, HashSet<(&String, &String)>> = HashMap::default();
        let mut scores = Scores::new();
        for &place in new.iter().filter(|_| !old.is_empty()) {
            let common = staying
                .entry(block(objects.address(place)))
                .or_insert_with_key(|name| {
                    let members = objects.in_block(name).iter().copied();
                    let kept = members.filter(|id| objects.exists(*id) && objects.is_wanted(*id));
                    kept.flat_map(|id| objects.before(id)).collect()
                });
            let leaves = objects.after(place).iter();
            let mut holders = Vec::from_iter(
                leaves.filter_map(|(path, value)| having.get(&(attribute(path), &**value))),
            );
            holders.order_by_key(|ids| ids.len());
            for &object in holders.into_iter().flatten().take(MOST_CANDIDATES) {
                let is_member = are_members_of_one_block(objects, object, place);
                let shared = likeness.shared(object, place);
                let address = objects.address(object);
                let is_in_key =
                    |value: &str| keys(address).any(|key| key.to_string().contains(value));
                let is_telling = |leaf: &(&String, &String)| {
                    !is_member || !(common.contains(leaf) || is_in_key(leaf.1))
                };
                let score = shared.filter(is_telling).count();
                let has_nothing_to_go_by =
                    is_member && common.is_empty() && likeness.other_name(object, place).is_some();
                if score > 0 && !has_nothing_to_go_by && !likeness.are_strangers(object, place) {
                    scores.insert((object, place), score);
                }
            }
        }
        for (old, new) in clear_winners(&scores) {
            let how = match self.judge(old, new) {
                Match::Guess if self.has_only_a_new_key(old, new) => Match::Edited,
                how => how,
            };
            self.pair(old, new, how);
        }
        // What is left fits several addresses equally well.
        let mut rivals: BTreeMap<Id, Vec<Id>> = BTreeMap::new();
        for (old, new) in scores.into_keys() {
            if self.is_unplaced(old) && self.is_vacant(new) {
                rivals.entry(new).or_default().push(old);
            }
        }
        let mut ties: BTreeMap<Vec<Id>, Vec<Id>> = BTreeMap::new();
        rivals
            .into_iter()
            .for_each(|(new, old)| ties.entry(old).or_default().push(new));
        self.ties
            .extend(ties.into_iter().map(|(old, new)| Tie { old, new }));
    }

    /// A new key that reaches only a tag, in a member with a value of its own.
    fn has_only_a_new_key(&self, old: Id, new: Id) -> bool {
        let (objects, likeness) = (self.objects, self.likeness());
        let members = objects.in_block(&block(objects.address(new))).iter();
        let mut others = members.filter(|id| objects.exists(**id) && objects.is_wanted(**id));
        are_members_of_one_block(objects, old, new)
            && others.next().is_some()
            && likeness
                .differences(old, new)
                .into_iter()
                .all(is_descriptive)
    }

    /// An unknown id in a new object matches anything. So a pair is no surer than that of the
    /// object whose id it held, and is none if that object is gone for good.
    fn follow_doubts_about_owners(&mut self) {
        let objects = self.objects;
        let mut holders: HashMap<Id, Vec<(Id, Id, &str)>> = HashMap::default();
        for id in objects.with_action(Action::Delete) {
            if let Fate::Wanted(new, how) = self.fates[id]
                && how != Match::Shifted
            {
                for held in self
                    .dependencies
                    .ids_in(id)
                    .iter()
                    .filter(|it| objects.is_unknown(new, &it.path))
                {
                    holders
                        .entry(held.owner)
                        .or_default()
                        .push((id, new, &held.path));
                }
            }
        }
        let mut waiting = Vec::from_iter(objects.with_action(Action::Delete));
        while let Some(owner) = waiting.pop() {
            for &(holder, new, path) in holders.get(&owner).into_iter().flatten() {
                let Fate::Wanted(_, own) = self.fates[holder] else {
                    continue;
                };
                let awaits_another = |place: Id| {
                    let links = self.dependencies.awaited_by(new).iter();
                    let mut links = links
                        .filter(|link| prefixes(path).any(|it| it == link.path))
                        .peekable();
                    links.peek().is_some() && links.all(|link| link.owner != place)
                };
                self.fates[holder] = match self.fates[owner] {
                    Fate::Unsettled | Fate::Dropped => Fate::Unsettled,
                    _ if own.certainty() == Certainty::Doubtful => continue,
                    Fate::Wanted(place, _) if awaits_another(place) => {
                        Fate::Wanted(new, Match::Guess)
                    }
                    Fate::Wanted(_, Match::Interchangeable) => {
                        Fate::Wanted(new, Match::Interchangeable)
                    }
                    Fate::Wanted(_, how) if how.certainty() > Certainty::Doubtful => continue,
                    _ => Fate::Wanted(new, Match::Guess),
                };
                waiting.push(holder);
            }
        }
    }

    /// While a new block of the same type has no object, one that is destroyed may be meant for it.
    fn leftovers(&mut self, old: &[Id], new: &[Id]) {
        let (objects, likeness) = (self.objects, self.likeness());
        let (old, new) = self.free(old, new);
        for &object in &old {
            let mut places = new.iter().copied().take(MOST_CANDIDATES).filter(|place| {
                !are_members_of_one_block(objects, object, *place)
                    && !likeness.are_strangers(object, *place)
            });
            match (places.next(), old.len(), new.len()) {
                (Some(place), 1, 1) => self.pair(object, place, Match::Guess),
                (Some(_), ..) => self.fates[object] = Fate::Unclear,
                (None, ..) => {}
            }
        }
    }
}

/// Which objects have each value in each attribute.
fn holders_of_values<'a>(objects: &'a Objects, ids: &[Id]) -> HashMap<(&'a str, &'a str), Vec<Id>> {
    let mut having: HashMap<(&str, &str), Vec<Id>> = HashMap::default();
    for id in ids {
        for (path, value) in objects.before(*id) {
            let holders = having.entry((attribute(path), value)).or_default();
            holders.extend((holders.last() != Some(id)).then_some(id));
        }
    }
    having
}

/// Whether two addresses differ only in their keys, and those are of the same kinds.
pub fn are_members_of_one_block(objects: &Objects, one: Id, other: Id) -> bool {
    let (one, other) = (objects.address(one), objects.address(other));
    one.resource == other.resource
        && one.module.calls().eq(other.module.calls())
        && keys(one)
            .map(discriminant)
            .eq(keys(other).map(discriminant))
}
