//! Tells apart objects whose values cannot: first by what refers to them and what they refer to,
//! and then by what is left of their addresses.

use super::pairing::{Fate, Match};
use super::search::{Mark, Scores, Search, Tie, clear_winners};
use crate::address::Key;
use crate::collections::{HashMap, HashSet};
use crate::dependencies::{IdReference, at_path};
use crate::objects::{Id, Objects, keys};

/// How far a chain of objects that each hold the id of the one before is followed.
const MOST_ROUNDS: usize = 6;

/// An object that more instances than this wait for, such as a network, tells none of them apart.
const MOST_DEPENDANTS: usize = 8;

type Clue<'c, 'a> = &'c dyn Fn(&Search<'a>, &Tie) -> Vec<(Id, Id)>;

/// One argument that speaks for pairing an old object with a new one.
pub struct Reference {
    pair: (Id, Id),
    /// What held the old object's id and now waits for the new one's. None if the evidence is
    /// that the two point at the same thing.
    pub holder: Option<Id>,
}

/// A point for each reference.
pub fn tally(references: impl IntoIterator<Item = Reference>) -> Scores {
    let mut scores = Scores::new();
    for reference in references {
        *scores.entry(reference.pair).or_default() += 1;
    }
    scores
}

impl<'a> Search<'a> {
    pub fn break_ties(&mut self) {
        let ties = std::mem::take(&mut self.ties);
        let by_address: [Clue; 2] = [&Self::by_own_keys, &Self::by_words];
        // Each pair that is found may settle others, so references get another turn after any.
        for _ in 0..MOST_ROUNDS {
            if ties.is_empty() {
                break;
            }
            let references = tally(self.references());
            let by_references = |search: &Self, tie: &Tie| search.by_scores(tie, &references);
            let mut clues = [
                &by_references as Clue,
                &Self::by_owners_keys,
                &Self::by_elimination,
            ]
            .into_iter()
            .chain(by_address);
            if !clues.any(|clue| self.apply(&ties, clue)) {
                break;
            }
        }
        for clue in by_address
            .into_iter()
            .chain([&Self::by_elimination as Clue])
        {
            self.apply(&ties, clue);
        }
        ties.iter().for_each(|tie| self.guess(tie));
    }

    /// Whether it found any pair.
    fn apply(&mut self, ties: &[Tie], clue: Clue<'_, 'a>) -> bool {
        let mut has_found = false;
        for tie in ties {
            for (old, new) in clue(self, tie) {
                if self.is_unplaced(old) && self.is_vacant(new) {
                    self.pair(old, new, self.judge(old, new));
                    has_found = true;
                }
            }
        }
        has_found
    }

    /// Where an object is after the plan, unless that is in doubt.
    pub fn place_of(&self, id: Id) -> Option<Id> {
        match self.fates[id] {
            Fate::Unsettled => self.objects.is_wanted(id).then_some(id),
            fate => fate.trusted_place(),
        }
    }

    pub fn references(&self) -> Vec<Reference> {
        let (dependencies, mut found) = (self.dependencies, Vec::new());
        let few = |all: &'a [IdReference], path: &str| {
            Some(at_path(all, path))
                .filter(|it| it.len() <= MOST_DEPENDANTS)
                .unwrap_or_default()
        };
        for old in self.objects.ids().flat_map(|id| dependencies.ids_in(id)) {
            if let Some(place) = self.place_of(old.holder) {
                let awaited = few(dependencies.awaited_by(place), &old.path).iter();
                found.extend(awaited.map(|new| ((old.owner, new.owner), Some(old.holder))));
            }
            if let Some(place) = self.place_of(old.owner) {
                let waiting = few(dependencies.waiting_for(place), &old.path).iter();
                found.extend(waiting.map(|new| ((old.holder, new.holder), None)));
            }
        }
        Vec::from_iter(
            found
                .into_iter()
                .map(|(pair, holder)| Reference { pair, holder }),
        )
    }

    fn by_scores(&self, tie: &Tie, scores: &Scores) -> Vec<(Id, Id)> {
        let (old, new) = self.free(&tie.old, &tie.new);
        let new: HashSet<Id> = new.into_iter().collect();
        let of_each = old
            .into_iter()
            .flat_map(|id| scores.range((id, 0)..(id + 1, 0)));
        let within = of_each.filter(|((_, place), _)| new.contains(place));
        clear_winners(&within.map(|(pair, score)| (*pair, *score)).collect())
    }

    /// For a plan that does not say what waits for what: an object goes under the keys that its
    /// owner went to.
    fn by_owners_keys(&self, tie: &Tie) -> Vec<(Id, Id)> {
        if tie
            .new
            .iter()
            .any(|id| !self.dependencies.awaited_by(*id).is_empty())
        {
            return Vec::new();
        }
        self.by_keys(tie, &|id| {
            let owners = self.dependencies.ids_in(id).iter().map(|held| held.owner);
            let places = owners.filter_map(|owner| self.place_of(owner).filter(|at| *at != owner));
            places
                .map(|place| all_keys(self.objects, place))
                .find(|keys| !keys.is_empty())
        })
    }

    fn by_own_keys(&self, tie: &Tie) -> Vec<(Id, Id)> {
        self.by_keys(tie, &|id| {
            Some(all_keys(self.objects, id)).filter(|keys| !keys.is_empty())
        })
    }

    fn by_keys(&self, tie: &Tie, keys_of_old: Mark) -> Vec<(Id, Id)> {
        let address = |id: Id| self.objects.address(id);
        let contexts: [&dyn Fn(Id) -> String; 3] = [
            &|id| address(id).resource.name.to_string(),
            &|id| address(id).module.to_string(),
            &|_| String::new(),
        ];
        let pairs = contexts.into_iter().flat_map(|context| {
            self.one_to_one(
                (&tie.old, &|id| Some(context(id) + &keys_of_old(id)?)),
                (&tie.new, &|id| {
                    Some(context(id) + &all_keys(self.objects, id))
                }),
            )
        });
        pairs.collect()
    }

    /// A word that only one old and one new address have, as `web` has in `aws_eip.web` and
    /// `aws_eip.this["web"]`.
    fn by_words(&self, tie: &Tie) -> Vec<(Id, Id)> {
        let (old, new) = self.free(&tie.old, &tie.new);
        let mut users: HashMap<&str, [Vec<Id>; 2]> = HashMap::default();
        for (side, ids) in [old, new].into_iter().enumerate() {
            for id in ids {
                let address = self.objects.address(id);
                let named_keys = keys(address).filter_map(|key| match key {
                    Key::Name(name) => Some(name),
                    _ => None,
                });
                for word in address
                    .module
                    .calls()
                    .chain(named_keys)
                    .chain([&address.resource.name])
                {
                    users.entry(word).or_default()[side].push(id);
                }
            }
        }
        let mut scores = Scores::new();
        for [old, new] in users.values() {
            if let (&[old], &[new]) = (&old[..], &new[..]) {
                *scores.entry((old, new)).or_default() += 1;
            }
        }
        clear_winners(&scores)
    }

    fn by_elimination(&self, tie: &Tie) -> Vec<(Id, Id)> {
        let all_alike = |_| Some(String::new());
        self.one_to_one((&tie.old, &all_alike), (&tie.new, &all_alike))
    }

    /// What nothing tells apart is paired in order, and marked as doubtful.
    fn guess(&mut self, tie: &Tie) {
        let (old, new) = self.free(&tie.old, &tie.new);
        let has_room_for_all = old.len() <= new.len();
        for id in old.iter().filter(|_| !new.is_empty()) {
            self.fates[*id] = Fate::Unclear;
        }
        for (old, new) in old.into_iter().zip(new) {
            let how = match self.judge(old, new) {
                Match::Equal if has_room_for_all => Match::Interchangeable,
                _ => Match::Guess,
            };
            self.pair(old, new, how);
        }
    }
}

fn all_keys(objects: &Objects, id: Id) -> String {
    keys(objects.address(id)).map(Key::to_string).collect()
}
