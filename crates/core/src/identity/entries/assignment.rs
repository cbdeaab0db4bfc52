//! Assigns each entry of a list at most one position in the state, and each position at most one
//! entry.

use super::clues::Paths;
use super::{Basis, Scalars, mentions};
use crate::collections::{HashSet, Sort};
use crate::value::{Name, Value};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The most pairs of an entry and an object that are searched for a key, one by one.
const MOST_COMPARISONS: usize = 1 << 20;

/// The positions that entries have taken so far.
pub struct Assignment {
    pub found: Vec<Option<usize>>,
    pub bases: Vec<Basis>,
    pub taken: HashSet<usize>,
}

impl Assignment {
    pub fn assign(&mut self, entry: usize, position: usize, basis: Basis) -> bool {
        let is_free = self.found[entry].is_none() && self.taken.insert(position);
        if is_free {
            (self.found[entry], self.bases[entry]) = (Some(position), basis);
        }
        is_free
    }

    /// `prod-ash` was made for `ash`, though the name that is wanted now is `dev-ash`. It says
    /// whether it found any.
    pub fn by_mention(
        &mut self,
        keys: &[Name],
        existing: &BTreeMap<usize, Scalars>,
        wanted: &[Scalars],
        paths: &Paths,
    ) -> bool {
        let open = Vec::from_iter((0..keys.len()).filter(|entry| self.found[*entry].is_none()));
        let free = Vec::from_iter(existing.iter().filter(|(at, _)| !self.taken.contains(at)));
        if open.len() * free.len() > MOST_COMPARISONS {
            return false;
        }
        let mut candidates = Vec::new();
        for entry in open {
            let shows = |scalars: &Scalars, path: &String| {
                let value = scalars.get(path).and_then(Value::as_str);
                value.is_some_and(|text| mentions(text, &keys[entry]))
            };
            let telling = paths.varying.iter().chain(&paths.positional);
            let telling = Vec::from_iter(telling.filter(|path| shows(&wanted[entry], path)));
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
            self.assign(*entry, *position, Basis::Mention);
        }
        !candidates.is_empty()
    }

    /// Entries that look alike take the objects that look like them, in order.
    pub fn in_order(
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
                self.assign(entry, position, basis);
            }
        }
    }
}
