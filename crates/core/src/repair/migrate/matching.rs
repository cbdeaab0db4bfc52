//! Finds the position at which each entry's objects exist. The list may have been edited since,
//! so only what follows from the entry itself, and not from its position, counts as evidence.

use crate::render;
use crate::value::{Data, Name, Value};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// The strings, numbers and bools of all the objects at one position, by where they stand.
pub type Traits = BTreeMap<String, Value>;

/// A place and what stands there.
type Clue = (String, String);

pub fn add_traits(traits: &mut Traits, place: String, value: &Value, sensitive: bool) {
    let sensitive = sensitive || value.is_sensitive();
    match value.data() {
        Data::Null(_) | Data::Unknown(_) => {}
        Data::Map(fields) | Data::Object(fields) => {
            for (name, field) in fields.iter() {
                add_traits(traits, format!("{place}.{name}"), field, sensitive);
            }
        }
        Data::List(items) | Data::Set(items) | Data::Tuple(items) => {
            for (index, item) in items.iter().enumerate() {
                add_traits(traits, format!("{place}[{index}]"), item, sensitive);
            }
        }
        _ => drop(traits.insert(place, value.clone().marked(sensitive))),
    }
}

/// One instance of the module that holds the group.
#[derive(Clone, Default)]
pub struct Matching {
    /// By position in the state.
    pub existing: BTreeMap<usize, Traits>,
    /// By position in the list.
    wanted: Vec<Traits>,
    /// For each entry, where its objects are.
    pub found: Vec<Option<usize>>,
    /// Whether anything but their positions tells the entries apart.
    pub has_evidence: bool,
}

impl Matching {
    /// `displaced` is what the entries would be at other positions than today's.
    pub fn new(
        keys: &[Name],
        existing: BTreeMap<usize, Traits>,
        wanted: Vec<Traits>,
        displaced: &[Traits],
    ) -> Self {
        let positional: HashSet<&String> = wanted
            .iter()
            .zip(displaced)
            .flat_map(|(here, there)| {
                here.iter()
                    .filter(|(place, value)| there.get(*place).is_some_and(|other| other != *value))
            })
            .map(|(place, _)| place)
            .collect();
        let first = wanted.first().cloned().unwrap_or_default();
        let varying: BTreeSet<&String> = wanted
            .iter()
            .flatten()
            .filter(|(place, value)| {
                !positional.contains(place) && first.get(*place) != Some(value)
            })
            .map(|(place, _)| place)
            .collect();
        let clues = |traits| clues(traits, &positional, &varying);
        let own = |(index, traits)| {
            let mut own: Vec<Clue> = clues(traits);
            if let Some(elsewhere) = displaced.get(index) {
                let elsewhere: HashSet<_> = clues(elsewhere).into_iter().collect();
                own.retain(|clue| elsewhere.contains(clue));
            }
            (index, own)
        };
        let theirs = sole_holders(
            existing
                .iter()
                .map(|(index, traits)| (*index, clues(traits))),
        );
        let ours = sole_holders(wanted.iter().enumerate().map(own));

        // An entry whose name is nowhere in the state is new, whatever else it has in common.
        let names = |(_, text): &Clue, entry: usize| text.contains(&*keys[entry]);
        let naming_places: HashSet<&String> = ours
            .iter()
            .filter(|(clue, entry)| names(clue, **entry) && theirs.contains_key(*clue))
            .map(|((place, _), _)| place)
            .collect();
        let is_name =
            |clue: &Clue, entry: usize| naming_places.contains(&clue.0) && names(clue, entry);
        let named: HashSet<usize> = ours
            .iter()
            .filter(|(clue, entry)| is_name(clue, **entry))
            .map(|(_, entry)| *entry)
            .collect();
        let mut votes = BTreeMap::<(usize, usize), usize>::new();
        for (clue, &entry) in &ours {
            if let Some(&position) = theirs.get(clue)
                && (is_name(clue, entry) || !named.contains(&entry))
            {
                *votes.entry((entry, position)).or_default() += 1;
            }
        }
        let has_evidence = !votes.is_empty();
        let mut votes = Vec::from_iter(votes);
        votes.sort_by_key(|((entry, position), votes)| {
            (!named.contains(entry), Reverse(*votes), entry != position)
        });
        // What is left where it stood is the same object renamed, as it is to count.
        let in_place = (0..keys.len())
            .filter(|index| existing.contains_key(index))
            .map(|index| (index, index));
        let (mut found, mut taken) = (vec![None; keys.len()], HashSet::new());
        for (entry, position) in votes.into_iter().map(|(pair, _)| pair).chain(in_place) {
            if found[entry].is_none() && taken.insert(position) {
                found[entry] = Some(position);
            }
        }
        Self {
            existing,
            wanted,
            found,
            has_evidence,
        }
    }

    pub fn is_shifted(&self) -> bool {
        self.found
            .iter()
            .enumerate()
            .any(|(entry, found)| found.is_some_and(|position| position != entry))
    }

    /// Each entry's number. A removed object still exists while the new ones are made, so its
    /// number, and the address or slot that follows from it, is not handed out unless asked.
    pub fn positions(&self, reuses_numbers: bool) -> Vec<usize> {
        let taken: HashSet<usize> = match reuses_numbers {
            true => self.found.iter().flatten().copied().collect(),
            false => self.existing.keys().copied().collect(),
        };
        let mut free = (0..).filter(|number| !taken.contains(number));
        self.found
            .iter()
            .map(|found| found.or_else(|| free.next()).unwrap_or_default())
            .collect()
    }

    /// Given what an argument is at today's positions, what the existing objects were made with.
    pub fn earlier_values(&self, today: &[Value]) -> Option<Vec<Option<Value>>> {
        let mut entries = self.found.iter().zip(today);
        if !self.is_shifted() {
            return Some(
                entries
                    .map(|(found, value)| found.map(|_| value.clone()))
                    .collect(),
            );
        }
        let shows = |place: &&String| {
            self.wanted
                .iter()
                .zip(today)
                .all(|(traits, value)| traits.get(*place).map(text) == Some(text(value)))
        };
        let place = self.wanted.first()?.keys().find(shows)?;
        let earlier = |(found, _): (&Option<usize>, _)| match found {
            Some(position) => self.existing[position].get(place).cloned().map(Some),
            None => Some(None),
        };
        entries.by_ref().map(earlier).collect()
    }
}

fn text(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| render::expression(&value.unmarked()), str::to_owned)
}

/// Each value, the words of those that mix in a position, and the combination of those that vary.
fn clues(traits: &Traits, positional: &HashSet<&String>, varying: &BTreeSet<&String>) -> Vec<Clue> {
    let (mut clues, mut combination) = (Vec::new(), String::new());
    for (place, value) in traits {
        let text = text(value);
        if varying.contains(place) {
            combination += &format!("{text}\0");
        }
        if !positional.contains(place) {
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
        let lettering = text.replace(|character: char| character.is_numeric(), "");
        clues.push((place.clone(), lettering));
    }
    clues.push((String::new(), combination));
    clues
}

/// The clues that only one position has.
fn sole_holders(all: impl Iterator<Item = (usize, Vec<Clue>)>) -> HashMap<Clue, usize> {
    let mut holders = HashMap::new();
    for (position, clues) in all {
        for clue in clues {
            holders
                .entry(clue)
                .and_modify(|holder| *holder = None)
                .or_insert(Some(position));
        }
    }
    holders
        .into_iter()
        .filter_map(|(clue, holder)| Some((clue, holder?)))
        .collect()
}
