//! Finds the position at which each entry of a counted list has its objects. The list may have
//! been edited since, so only what follows from the entry itself, and not from its position, counts as evidence.

use super::Certainty;
use super::objects::without_digits;
use crate::collections::{HashMap, HashSet, Sort};
use crate::render;
use crate::value::{Data, Name, Value};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// The strings, numbers and bools of all the objects at one position, by where they stand.
pub type Traits = BTreeMap<String, Value>;

/// The most pairs of an entry and an object that are searched for a key, one by one.
const MOST_COMPARISONS: usize = 1 << 20;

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

/// Why an entry is taken to belong to the objects at a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// They have its values, or nothing has moved and they differ from no other entry's.
    Values,
    /// Their values differ, but one of them holds its key.
    Mention,
    /// Several entries look alike, and as many objects do, so each takes the next.
    Order,
    /// They are where it stands, with other values: under `count`, they would become it.
    Place,
    /// There are more or fewer objects than entries that look like it.
    Guess,
}

impl Basis {
    pub fn certainty(self) -> Certainty {
        match self {
            Self::Values => Certainty::Sure,
            Self::Mention | Self::Order | Self::Place => Certainty::Likely,
            Self::Guess => Certainty::Doubtful,
        }
    }
}

/// What an entry's objects say about its key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    Confirms,
    /// They would be the same whatever the entry was.
    Silent,
    Contradicts,
}

/// One list, against the objects that were made for it.
#[derive(Clone, Default)]
pub struct Matching {
    keys: Vec<Name>,
    /// By position in the state.
    pub existing: BTreeMap<usize, Traits>,
    /// By position in the list.
    wanted: Vec<Traits>,
    /// The places that change with an entry's position, and the others that tell entries apart.
    positional: BTreeSet<String>,
    varying: BTreeSet<String>,
    /// For each entry, where its objects are, and why.
    pub found: Vec<Option<usize>>,
    pub bases: Vec<Basis>,
    /// Whether the state shows the keys themselves.
    pub is_by_name: bool,
    /// Objects that no entry has, and that are moved all the same, with the keys that they had.
    pub retired: Vec<(usize, Name)>,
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

        let mut seating = Seating {
            found: vec![None; keys.len()],
            bases: vec![Basis::Values; keys.len()],
            taken: HashSet::default(),
        };
        for (entry, position) in sure {
            seating.seat(entry, position, Basis::Values);
        }
        let is_mentioned = seating.by_mention(keys, &existing, &wanted, &places);
        let has_moved = existing.len() != keys.len()
            || (seating.found.iter().zip(0..)).any(|(at, entry)| at.is_some_and(|at| at != entry));
        if has_moved {
            let nameless = (0..keys.len()).filter(|entry| !named.contains(entry));
            seating.in_order(
                nameless.map(|entry| (entry, places.combination(&wanted[entry]))),
                existing
                    .iter()
                    .map(|(at, it)| (*at, places.combination(it))),
            );
        }
        for (position, traits) in existing.range(..keys.len()) {
            let basis = match places.combination(traits) == places.combination(&wanted[*position]) {
                true => Basis::Values,
                false => Basis::Place,
            };
            seating.seat(*position, *position, basis);
        }
        Self {
            keys: keys.to_vec(),
            positional: places.positional.into_iter().cloned().collect(),
            varying: places.varying.into_iter().cloned().collect(),
            is_by_name: is_mentioned || !named.is_empty(),
            found: seating.found,
            bases: seating.bases,
            retired: Vec::new(),
            existing,
            wanted,
        }
    }

    /// Leaves every object where it is, if this matching would give one up.
    pub fn spare_everything(&mut self) {
        if self.found.iter().flatten().count() < self.existing.len() {
            let in_place = |index| self.existing.contains_key(&index).then_some(index);
            self.found = (0..self.found.len()).map(in_place).collect();
            self.bases.fill(Basis::Place);
        }
    }

    /// The places at which an entry's key shows, and tells it from the others.
    fn showing_key(&self, entry: usize) -> impl Iterator<Item = (&String, String)> {
        let is_telling = |place: &String| {
            self.keys.len() == 1 || self.varying.contains(place) || self.positional.contains(place)
        };
        let texts = self.wanted[entry].iter().map(|(at, it)| (at, text(it)));
        texts.filter(move |(place, text)| is_telling(place) && mentions(text, &self.keys[entry]))
    }

    /// For each entry that has objects.
    pub fn evidence(&self) -> Vec<Option<Evidence>> {
        let of_entry = |(entry, found): (usize, &Option<usize>)| {
            let object = &self.existing[&(*found)?];
            let agrees = |(place, wanted): (&String, String)| {
                object.get(place).map(text).is_some_and(|held| {
                    held == wanted
                        || self.positional.contains(place)
                            && mentions(&held, &self.keys[entry])
                            && without_digits(&held) == without_digits(&wanted)
                })
            };
            let mut shown = self.showing_key(entry).peekable();
            Some(match (shown.peek().is_some(), self.bases[entry]) {
                (true, _) if shown.any(agrees) => Evidence::Confirms,
                (true, _) | (false, Basis::Place | Basis::Mention) => Evidence::Contradicts,
                (false, Basis::Values) if !self.varying.is_empty() => Evidence::Confirms,
                (false, _) => Evidence::Silent,
            })
        };
        self.found.iter().enumerate().map(of_entry).collect()
    }

    /// The positions that no entry has, each with the key that it was made for if the state shows it.
    pub fn removed(&self) -> Vec<(usize, Option<Name>)> {
        let kept: HashSet<_> = self.found.iter().flatten().collect();
        let mut taken: HashSet<Name> = self.keys.iter().cloned().collect();
        let model = self.found.iter().position(Option::is_some);
        let key_of = |object: &Traits| {
            let (entry, key) = model.map(|entry| (entry, &*self.keys[entry]))?;
            let mut shown = Vec::from_iter(self.showing_key(entry));
            shown.order_by_key(|(_, text)| text.len());
            shown.iter().find_map(|(place, pattern)| {
                let held = object.get(*place).filter(|value| !value.is_sensitive())?;
                in_place_of(key, pattern, &text(held))
            })
        };
        let removed = self.existing.iter().filter(|(at, _)| !kept.contains(at));
        removed
            .map(|(at, object)| (*at, key_of(object).filter(|key| taken.insert(key.clone()))))
            .collect()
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

/// The positions that entries have taken so far.
struct Seating {
    found: Vec<Option<usize>>,
    bases: Vec<Basis>,
    taken: HashSet<usize>,
}

impl Seating {
    fn seat(&mut self, entry: usize, position: usize, basis: Basis) -> bool {
        let is_free = self.found[entry].is_none() && self.taken.insert(position);
        if is_free {
            (self.found[entry], self.bases[entry]) = (Some(position), basis);
        }
        is_free
    }

    /// `prod-ash` was made for `ash`, though the name that is wanted now is `dev-ash`. It says
    /// whether it found any.
    fn by_mention(
        &mut self,
        keys: &[Name],
        existing: &BTreeMap<usize, Traits>,
        wanted: &[Traits],
        places: &Places,
    ) -> bool {
        let open = Vec::from_iter((0..keys.len()).filter(|entry| self.found[*entry].is_none()));
        let free = Vec::from_iter(existing.iter().filter(|(at, _)| !self.taken.contains(at)));
        if open.len() * free.len() > MOST_COMPARISONS {
            return false;
        }
        let mut candidates = Vec::new();
        for entry in open {
            let shows = |traits: &Traits, place: &String| {
                let value = traits.get(place).and_then(Value::as_str);
                value.is_some_and(|text| mentions(text, &keys[entry]))
            };
            let telling = places.varying.iter().chain(&places.positional);
            let telling = Vec::from_iter(telling.filter(|place| shows(&wanted[entry], place)));
            let mut holders = free
                .iter()
                .filter(|(_, it)| telling.iter().any(|at| shows(it, at)));
            if let (Some((position, _)), None) = (holders.next(), holders.next()) {
                candidates.push((entry, **position));
            }
        }
        // `web-api` mentions `web` too, so the longer key chooses first.
        candidates.order_by_key(|(entry, _)| Reverse(keys[*entry].len()));
        for (entry, position) in &candidates {
            self.seat(*entry, *position, Basis::Mention);
        }
        !candidates.is_empty()
    }

    /// Entries that look alike take the objects that look like them, in order.
    fn in_order(
        &mut self,
        entries: impl Iterator<Item = (usize, String)>,
        objects: impl Iterator<Item = (usize, String)>,
    ) {
        let mut alike = BTreeMap::<String, [Vec<usize>; 2]>::new();
        for (entry, looks) in entries.filter(|(entry, _)| self.found[*entry].is_none()) {
            alike.entry(looks).or_default()[0].push(entry);
        }
        for (position, looks) in objects.filter(|(at, _)| !self.taken.contains(at)) {
            alike.entry(looks).or_default()[1].push(position);
        }
        for [entries, positions] in alike.into_values() {
            let basis = match entries.len() == positions.len() {
                true => Basis::Order,
                false => Basis::Guess,
            };
            for (entry, position) in entries.into_iter().zip(positions) {
                self.seat(entry, position, basis);
            }
        }
    }
}

/// Whether a text holds a key as a word of its own, in any case. `web1` holds `web`, and `webs`
/// does not.
pub fn mentions(text: &str, key: &str) -> bool {
    let (text, key) = (text.to_lowercase(), key.to_lowercase());
    let run_on = |one: Option<char>, other: Option<char>| {
        one.zip(other).is_some_and(|(one, other)| {
            one.is_alphabetic() && other.is_alphabetic() || one.is_numeric() && other.is_numeric()
        })
    };
    text.match_indices(&key).any(|(at, _)| {
        !run_on(text[..at].chars().next_back(), key.chars().next())
            && !run_on(
                key.chars().next_back(),
                text[at + key.len()..].chars().next(),
            )
    })
}

/// What `text` has where `pattern` has `key`: `elm`, if `ash` stands in `prod-ash-0` and the text
/// is `prod-elm-1`. The numbers around it may differ.
fn in_place_of(key: &str, pattern: &str, text: &str) -> Option<Name> {
    fn length_of(
        pattern: impl Iterator<Item = char>,
        text: impl Iterator<Item = char>,
    ) -> Option<usize> {
        let (mut pattern, mut text, mut length) = (pattern.peekable(), text.peekable(), 0);
        while let Some(wanted) = pattern.next() {
            let is_like =
                |it: &char| *it == wanted || it.is_ascii_digit() && wanted.is_ascii_digit();
            length += text.next_if(is_like)?.len_utf8();
            while wanted.is_ascii_digit() && pattern.next_if(char::is_ascii_digit).is_some() {}
            while wanted.is_ascii_digit() && text.next_if(char::is_ascii_digit).is_some() {
                length += 1;
            }
        }
        Some(length)
    }
    let at = pattern
        .to_ascii_lowercase()
        .rfind(&key.to_ascii_lowercase())?;
    let (before, written, after) = (
        &pattern[..at],
        &pattern[at..at + key.len()],
        &pattern[at + key.len()..],
    );
    let start = length_of(before.chars(), text.chars())?;
    let end = text.len() - length_of(after.chars().rev(), text.chars().rev())?;
    let found = text.get(start..end).filter(|found| !found.is_empty())?;
    Some(match written == key {
        true => found.into(),
        false => found.to_ascii_lowercase().into(),
    })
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
