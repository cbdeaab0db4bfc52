//! Finds the position at which each entry's objects exist. The list may have been edited since,
//! so only what follows from the entry itself, and not from its position, counts as evidence.

use crate::collections::{HashMap, HashSet, Sort};
use crate::render;
use crate::value::{Data, Name, Value};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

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
    /// Whether the state shows the keys themselves.
    pub is_by_name: bool,
    /// Whether another reading of the state would have destroyed other objects.
    pub is_doubtful: bool,
}

impl Matching {
    /// `displaced` is what the entries would be at other positions than today's.
    pub fn new(
        keys: &[Name],
        existing: BTreeMap<usize, Traits>,
        wanted: Vec<Traits>,
        displaced: &[Traits],
    ) -> Self {
        let places = Places::new(&existing, &wanted, displaced);
        let own = |(index, traits)| {
            let mut own = places.clues(traits);
            if let Some(elsewhere) = displaced.get(index) {
                let elsewhere: HashSet<_> = places.clues(elsewhere).into_iter().collect();
                own.retain(|clue| elsewhere.contains(clue));
            }
            (index, own)
        };
        let theirs = existing
            .iter()
            .map(|(index, traits)| (*index, places.clues(traits)));
        let ours = wanted.iter().enumerate().map(own);
        let (sure, named) = by_clues(keys, &sole_holders(ours), &sole_holders(theirs));

        let (mut found, mut taken) = (vec![None; keys.len()], HashSet::default());
        let mut seat = |found: &mut Vec<Option<usize>>, entry: usize, position: usize| {
            let is_free = found[entry].is_none() && taken.insert(position);
            if is_free {
                found[entry] = Some(position);
            }
            is_free
        };
        for (entry, position) in sure {
            seat(&mut found, entry, position);
        }
        // Entries that look alike take the objects that look like them, in order.
        let mut alike = HashMap::<String, Vec<usize>>::default();
        for (position, traits) in existing.iter().rev() {
            alike
                .entry(places.combination(traits))
                .or_default()
                .push(*position);
        }
        let mut guessed = HashSet::default();
        let has_moved = existing.len() != keys.len()
            || found
                .iter()
                .zip(0..)
                .any(|(at, entry)| at.is_some_and(|at| at != entry));
        for entry in (0..keys.len()).filter(|entry| has_moved && !named.contains(entry)) {
            let looks = places.combination(&wanted[entry]);
            while found[entry].is_none()
                && let Some(position) = alike.get_mut(&looks).and_then(Vec::pop)
            {
                guessed.extend(seat(&mut found, entry, position).then(|| looks.clone()));
            }
        }
        // What is left where it stood is the same object renamed, as it is to count.
        for index in (0..keys.len()).filter(|index| existing.contains_key(index)) {
            seat(&mut found, index, index);
        }
        let kept: HashSet<_> = found.iter().flatten().collect();
        let mut dropped = existing
            .iter()
            .filter(|(position, _)| !kept.contains(position));
        let is_doubtful = dropped.any(|(_, traits)| guessed.contains(&places.combination(traits)));
        Self {
            is_by_name: !named.is_empty(),
            is_doubtful,
            existing,
            wanted,
            found,
        }
    }

    /// Leaves every object where it is, if this matching would give one up.
    pub fn spare_everything(&mut self) {
        if self.found.iter().flatten().count() < self.existing.len() {
            let in_place = |index| self.existing.contains_key(&index).then_some(index);
            self.found = (0..self.found.len()).map(in_place).collect();
            self.is_doubtful = true;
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

/// Which places tell entries apart.
struct Places<'a> {
    /// These change with an entry's position.
    positional: HashSet<&'a String>,
    /// These do not, and yet differ between entries or between objects.
    varying: BTreeSet<&'a String>,
}

impl<'a> Places<'a> {
    fn new(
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

    fn combination(&self, traits: &Traits) -> String {
        let varying = traits
            .iter()
            .filter(|(place, _)| self.varying.contains(place));
        varying.map(|(_, value)| text(value) + "\0").collect()
    }

    /// Each value, the words of those that mix in a position, and the combination.
    fn clues(&self, traits: &Traits) -> Vec<Clue> {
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
fn by_clues(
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
fn sole_holders(all: impl Iterator<Item = (usize, Vec<Clue>)>) -> HashMap<Clue, usize> {
    let mut holders = HashMap::default();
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
