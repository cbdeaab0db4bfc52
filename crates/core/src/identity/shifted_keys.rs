//! Records which keys of each series have shifted, and lets objects that show no shift in their own
//! values follow those that do: the contents of a module instance, and blocks that hold only ids.

use super::pairing::{Fate, Match, Pairing};
use super::series::Series;
use super::shift;
use crate::address::{Key, ModuleStep};
use crate::collections::{HashMap, HashSet};
use crate::dependencies::Dependencies;
use crate::objects::{ChangeId, Objects, key_at, with_key_at, without_digits, written_keys};
use crate::report::Action;

/// For each key of a series whose object leaves it, that object and the key that now asks for it.
/// It is empty if the series has not shifted.
pub type ShiftedKeys = HashMap<Key, (ChangeId, Option<Key>)>;

impl Pairing {
    /// Finds the shifts that the values show. The result is in the order of `self.series`.
    pub(super) fn find_shifts(&mut self, objects: &Objects) -> Vec<ShiftedKeys> {
        let mut shifts = vec![ShiftedKeys::default(); self.series.len()];
        for (at, series) in self.series.iter().enumerate() {
            if !series.is_unpaired(&self.fates) {
                continue;
            }
            let links: HashMap<ChangeId, ChangeId> =
                shift::find(objects, series).into_iter().collect();
            let claimed: HashSet<ChangeId> = links.values().copied().collect();
            let key = |id: ChangeId| series.key(objects, id).clone();
            for &id in series.old.iter().filter(|_| !links.is_empty()) {
                self.fates[id] = match links.get(&id) {
                    Some(to) if *to != id => Fate::Wanted(*to, Match::Shifted),
                    None if claimed.contains(&id) || !objects.is_wanted(id) => Fate::Dropped,
                    _ => continue,
                };
                self.shifted_in.insert(id, at);
                shifts[at].insert(key(id), (id, self.fates[id].wanted_at().map(key)));
            }
        }
        shifts
    }

    /// Gives an object that has no fate yet the key that its leader went to.
    fn follow(
        &mut self,
        objects: &Objects,
        id: ChangeId,
        level: usize,
        step: &(ChangeId, Option<Key>),
    ) {
        if self.fates[id] == Fate::Unsettled {
            self.fates[id] = fate_at_key(objects, id, level, step.1.clone());
            self.leaders.insert(id, step.0);
        }
    }

    /// Everything in a module instance goes where the instance goes.
    pub(super) fn follow_modules(&mut self, objects: &Objects, shifts: &[ShiftedKeys]) {
        let mut instances: HashMap<&[ModuleStep], &(ChangeId, Option<Key>)> = HashMap::default();
        for (series, keys) in self.series.iter().zip(shifts) {
            for step in keys.values() {
                if let Some(path) = objects.address(step.0).module.0.get(..=series.level) {
                    instances.entry(path).or_insert(step);
                }
            }
        }
        for id in objects.ids().filter(|id| objects.exists(*id)) {
            let path = &objects.address(id).module.0;
            let shifted = |level: usize| Some((level, *instances.get(&path[..=level])?));
            if let Some((level, step)) = (0..path.len()).find_map(shifted) {
                self.follow(objects, id, level, step);
            }
        }
    }

    /// A block with one member for each of another's, each holding its partner's id, shifts when
    /// that block does, and also when that block is renamed and its keys change on the way.
    pub(super) fn follow_owners(
        &mut self,
        objects: &Objects,
        dependencies: &Dependencies,
        shifts: &mut [ShiftedKeys],
    ) {
        let mut followers = self.followers(objects, dependencies);
        let mut waiting = Vec::from_iter(0..shifts.len());
        while let Some(leading) = waiting.pop() {
            if !followers.contains_key(&leading) {
                continue;
            }
            let renamed = self.keys_after_rename(objects, &self.series[leading]);
            let is_renamed = renamed.is_some();
            let keys = renamed.unwrap_or_else(|| shifts[leading].clone());
            if keys.is_empty() {
                continue;
            }
            let is_removed = |step: &&(ChangeId, Option<Key>)| step.1.is_none();
            let length = match is_renamed {
                true => self.series[leading].old.len() - keys.values().filter(is_removed).count(),
                false => self.series[leading].new.len(),
            };
            for at in followers.remove(&leading).unwrap_or_default() {
                let (level, members) = (self.series[at].level, self.series[at].old.clone());
                if !shifts[at].is_empty() || self.series[at].new.len() != length {
                    continue;
                }
                for id in members {
                    let key = key_at(objects.address(id), level);
                    let Some(step) = keys.get(key) else { continue };
                    shifts[at].insert(key.clone(), (id, step.1.clone()));
                    if !is_renamed {
                        self.follow(objects, id, level, step);
                    } else if self.fates[id] == Fate::Unsettled {
                        // The renamed block has not shifted, so the shift starts here.
                        self.fates[id] = fate_at_key(objects, id, level, step.1.clone());
                        self.shifted_in.insert(id, at);
                    }
                }
                waiting.push(at);
            }
        }
    }

    /// For each series, those of the same length whose members hold the ids of its members, key by
    /// key.
    fn followers(
        &self,
        objects: &Objects,
        dependencies: &Dependencies,
    ) -> HashMap<usize, Vec<usize>> {
        let numbered = || self.series.iter().zip(0..).filter(|(it, _)| it.numbered);
        let mut series_of: HashMap<ChangeId, Vec<(&Series, usize)>> = HashMap::default();
        for (series, at) in numbered() {
            for id in &series.old {
                series_of.entry(*id).or_default().push((series, at));
            }
        }
        let mut followers: HashMap<usize, Vec<usize>> = HashMap::default();
        for (series, at) in numbered().filter(|(it, _)| !has_own_names(objects, it)) {
            let last = series.old.iter().rfind(|id| objects.is_affected(**id));
            for it in last.iter().flat_map(|id| dependencies.ids_in(**id)) {
                for (other, leading) in series_of.get(&it.owner).into_iter().flatten() {
                    if other.old.len() == series.old.len()
                        && other.key(objects, it.owner) == series.key(objects, it.holder)
                    {
                        followers.entry(*leading).or_default().push(at);
                    }
                }
            }
        }
        followers
    }

    /// How the indexes change in a series that is renamed as a whole. None if no index changes, or
    /// if it is in doubt where a member went.
    fn keys_after_rename(&self, objects: &Objects, series: &Series) -> Option<ShiftedKeys> {
        let mut keys = ShiftedKeys::default();
        for &id in series.old.iter().filter(|_| series.new.is_empty()) {
            let new_key = match self.fates[id] {
                Fate::Unsettled => None,
                fate => written_keys(objects.address(fate.trusted_place()?)).last(),
            };
            let key = series.key(objects, id);
            if new_key != Some(key) {
                keys.insert(key.clone(), (id, new_key.cloned()));
            }
        }
        let has_new_index = |step: &(ChangeId, Option<Key>)| matches!(step.1, Some(Key::Index(_)));
        keys.values().any(has_new_index).then_some(keys)
    }
}

/// The fate of an object that belongs under another key of its own block, or under none.
fn fate_at_key(objects: &Objects, id: ChangeId, level: usize, key: Option<Key>) -> Fate {
    let place = key.and_then(|key| objects.at(&with_key_at(objects.address(id), level, key)));
    match place.filter(|place| objects.is_wanted(*place)) {
        Some(place) => Fate::Wanted(place, Match::Shifted),
        None => Fate::Dropped,
    }
}

/// Whether its members keep names that differ by more than a number.
fn has_own_names(objects: &Objects, series: &Series) -> bool {
    let staying = series
        .old
        .iter()
        .filter(|id| objects.action(**id) != Action::Delete);
    let names = staying.filter_map(|id| Some(without_digits(&objects.kept_label(*id, *id)?)));
    let has_name = |id: &ChangeId| objects.new_label(*id).is_some();
    series.rewritten(objects).iter().any(has_name) && HashSet::from_iter(names).len() > 1
}
