//! The values that only one entry and one object have, and that so tie the two together.

use super::{Traits, text};
use crate::collections::{HashMap, HashSet, Sort};
use crate::identity::likeness::sole_holders;
use crate::value::{Name, Value};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// A place and what stands there.
type Clue = (String, String);

/// Which places tell entries apart.
pub struct Places<'a> {
    /// These change with an entry's position.
    pub positional: HashSet<&'a String>,
    /// These do not, and yet differ between entries or between objects.
    pub varying: BTreeSet<&'a String>,
}

impl<'a> Places<'a> {
    pub fn new(
        existing: &'a BTreeMap<usize, Traits>,
        wanted: &'a [Traits],
        displaced: &[Traits],
    ) -> Self {
        let differing = |(here, there): (&'a Traits, &Traits)| {
            let differs = |(place, value): &(&String, &Value)| {
                there.get(*place).is_some_and(|other| other != *value)
            };
            here.iter()
                .filter(differs)
                .map(|(place, _)| place)
                .collect::<Vec<_>>()
        };
        let positional: HashSet<_> = wanted.iter().zip(displaced).flat_map(differing).collect();
        let configured: HashSet<_> = wanted.iter().flat_map(Traits::keys).collect();
        let neighbours = wanted
            .iter()
            .zip(wanted.iter().skip(1))
            .chain(existing.values().zip(existing.values().skip(1)));
        let varying = neighbours
            .flat_map(differing)
            .filter(|place| configured.contains(place) && !positional.contains(place));
        Self {
            varying: varying.collect(),
            positional,
        }
    }

    pub fn combination(&self, traits: &Traits) -> String {
        let varying = traits
            .iter()
            .filter(|(place, _)| self.varying.contains(place));
        varying.map(|(_, value)| text(value) + "\0").collect()
    }

    /// Each value, the words of those that mix in a position, and the combination.
    pub fn clues(&self, traits: &Traits) -> Vec<Clue> {
        let mut clues = vec![(String::new(), self.combination(traits))];
        for (place, value) in traits {
            let text = text(value);
            if !self.positional.contains(place) {
                clues.push((place.clone(), text));
                continue;
            }
            let characters: Vec<char> = text.chars().collect();
            let kind = |character: &char| (character.is_alphabetic(), character.is_numeric());
            let words = characters.chunk_by(|one, next| kind(one) == kind(next));
            clues.extend(
                words
                    .enumerate()
                    .map(|(at, word)| (format!("{place} {at}"), String::from_iter(word))),
            );
            clues.push((place.clone(), text.replace(char::is_numeric, "")));
        }
        clues
    }
}

/// Pairs of an entry and a position, surest first, and the entries that the state would show by
/// name. Such an entry whose name is not there is new, whatever else it has in common.
pub fn by_clues(
    keys: &[Name],
    ours: &HashMap<Clue, usize>,
    theirs: &HashMap<Clue, usize>,
) -> (Vec<(usize, usize)>, HashSet<usize>) {
    let names = |((place, text), entry): &(&Clue, &usize)| {
        !place.is_empty() && text.to_lowercase().contains(&keys[**entry].to_lowercase())
    };
    let found_names = ours
        .iter()
        .filter(names)
        .filter(|(clue, _)| theirs.contains_key(*clue));
    let naming_places: HashSet<&String> = found_names.map(|((place, _), _)| place).collect();
    let is_name = |held: &(&Clue, &usize)| naming_places.contains(&held.0.0) && names(held);
    let named: HashSet<usize> = ours
        .iter()
        .filter(is_name)
        .map(|(_, entry)| *entry)
        .collect();
    let mut votes = BTreeMap::<(usize, usize), usize>::new();
    for (clue, entry) in ours
        .iter()
        .filter(|held| is_name(held) || !named.contains(held.1))
    {
        if let Some(position) = theirs.get(clue) {
            *votes.entry((*entry, *position)).or_default() += 1;
        }
    }
    let mut votes = Vec::from_iter(votes);
    votes.order_by_key(|((entry, position), votes)| {
        (!named.contains(entry), Reverse(*votes), entry != position)
    });
    (votes.into_iter().map(|(pair, _)| pair).collect(), named)
}

/// The clues that only one position has.
pub fn unique_clues(all: impl Iterator<Item = (usize, Vec<Clue>)>) -> HashMap<Clue, usize> {
    let held =
        |(position, clues): (usize, Vec<Clue>)| clues.into_iter().map(move |clue| (clue, position));
    sole_holders(all.flat_map(held))
}
