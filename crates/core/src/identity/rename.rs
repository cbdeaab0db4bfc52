//! Finds objects that are destroyed at one address while their like is created at another.

use super::holdings::Holdings;
use super::objects::{Id, Leaves, Objects, attribute, block, keys, steps};
use super::pairing::{Fate, Match};
use crate::address::Key;
use crate::collections::{HashMap, HashSet, Sort};
use crate::provider::ReplaceWhen;
use crate::report::{Action, Tier};
use std::collections::BTreeMap;

/// Attributes that describe an object to people, and never make it another object.
const DESCRIPTIVE: &[&str] = &["tags", "labels", "description"];

/// As in `terraform-20240101120000000000000001`.
const DIGITS_OF_A_MADE_UP_NAME: usize = 16;

/// How far a chain of objects that each hold the id of the one before is followed.
const ROUNDS_OF_OWNERS: usize = 4;

struct Search<'a> {
    objects: &'a Objects<'a>,
    holdings: &'a Holdings,
    fates: &'a mut [Fate],
    taken: HashSet<Id>,
    /// Equal objects, and the equal addresses that might want them.
    ties: Vec<[Vec<Id>; 2]>,
}

pub fn find(objects: &Objects, holdings: &Holdings, fates: &mut [Fate]) {
    let taken = fates.iter().filter_map(Fate::wanted_at).collect();
    let mut search = Search {
        objects,
        holdings,
        fates,
        taken,
        ties: Vec::new(),
    };
    let mut types: BTreeMap<&str, [Vec<Id>; 2]> = BTreeMap::new();
    for id in objects.ids() {
        let side = match objects.action(id) {
            Action::Delete if search.fates[id] == Fate::Unsettled => 0,
            Action::Create if !search.taken.contains(&id) => 1,
            _ => continue,
        };
        types
            .entry(&objects.address(id).resource.type_name)
            .or_default()[side]
            .push(id);
    }
    for [old, new] in types
        .values()
        .filter(|[old, new]| !old.is_empty() && !new.is_empty())
    {
        search.equal(old, new);
        search.same_name(old, new);
        search.same_but_for_key(old, new);
    }
    search.break_ties();
    search.drop_those_of_lost_owners();
}

impl Search<'_> {
    fn is_free(&self, id: Id) -> bool {
        self.fates[id].wanted_at().is_none() && !self.taken.contains(&id)
    }

    fn pair(&mut self, old: Id, new: Id, how: Match) {
        self.fates[old] = Fate::Wanted(new, how);
        self.taken.insert(new);
    }

    /// The paths at which the wanted object is known to differ from the one that exists.
    fn differences(&self, old: Id, new: Id) -> Vec<&str> {
        let (before, after) = (self.objects.before(old), self.objects.after(new));
        // Members of a set change places while some of them are unknown.
        let is_elsewhere = |path: &str, value: &String| {
            self.objects.is_unknown(new, attribute(path))
                && steps(path).any(|step| step.parse::<usize>().is_ok())
                && before
                    .iter()
                    .any(|(other, held)| held == value && attribute(other) == attribute(path))
        };
        let set = after.iter().filter(|(path, value)| {
            before.get(path) != Some(value) && !is_elsewhere(path, value) && *value != "0"
        });
        // A provider on the old SDK reads back values that it planned as null.
        let tells_null = !self.objects.changes[new].schema.legacy;
        let unset = before.iter().filter(|(path, _)| {
            tells_null
                && !after.contains_key(path)
                && !self.objects.is_unknown(new, attribute(path))
        });
        // An id that stays known cannot be the one that the new object is waiting for.
        let repointed = self.holdings.of(old).iter().filter(|held| {
            !self.objects.is_hit(held.owner)
                && self.objects.is_argument(new, &held.path)
                && self.objects.is_unknown(new, &held.path)
        });
        set.chain(unset)
            .map(|(path, _)| &**path)
            .chain(repointed.map(|held| &*held.path))
            .collect()
    }

    fn equal(&mut self, old: &[Id], new: &[Id]) {
        let objects = self.objects;
        let mut having: HashMap<(&str, &str), Vec<Id>> = HashMap::default();
        for id in old {
            for (path, value) in objects.before(*id) {
                having
                    .entry((attribute(path), value))
                    .or_default()
                    .push(*id);
            }
        }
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
            candidates.dedup();
            candidates
                .retain(|id| self.is_free(*id) && self.differences(*id, places[0]).is_empty());
            self.among_equals(candidates, places);
        }
    }

    /// Values cannot choose here, so what is left of the address does.
    fn among_equals(&mut self, old: Vec<Id>, new: Vec<Id>) {
        let objects = self.objects;
        let name = |id: Id| objects.address(id).resource.name.to_string();
        self.one_to_one(&old, &new, &|_| Some(String::new()), &Self::sureness);
        self.one_to_one(
            &old,
            &new,
            &|id| Some(name(id)).filter(|_| all_keys(objects, id).is_empty()),
            &Self::sureness,
        );
        if old.iter().any(|id| self.is_free(*id)) {
            self.ties.push([old, new]);
        }
    }

    /// A name that the provider is left to choose matches any, so there the address must agree.
    fn sureness(&self, old: Id, new: Id) -> Option<Match> {
        let objects = self.objects;
        let is_given = |name: &String| {
            name.matches(|c: char| c.is_ascii_digit()).count() < DIGITS_OF_A_MADE_UP_NAME
        };
        let loses_its_name = objects.old_label(old).is_some_and(|name| is_given(&name))
            && objects.new_label(new).is_none();
        let is_akin = objects.address(old).resource == objects.address(new).resource;
        let is_named_by_another = self
            .holdings
            .of(old)
            .iter()
            .any(|held| objects.is_unknown(new, &held.path) && objects.is_hit(held.owner));
        Some(if loses_its_name && !is_akin && !is_named_by_another {
            Match::Guess
        } else {
            Match::Equal
        })
    }

    /// Equal objects go under the keys that their owners went to, else under their own, else in order.
    fn break_ties(&mut self) {
        let (objects, ties) = (self.objects, std::mem::take(&mut self.ties));
        let name = |id: Id| objects.address(id).resource.name.to_string();
        let likenesses: [&dyn Fn(Id, String) -> String; 3] = [
            &|id, keys| name(id) + &keys,
            &|id, keys| format!("{}{keys}", objects.address(id).module),
            &|_, keys| keys,
        ];
        for round in 0..=ROUNDS_OF_OWNERS {
            for [old, new] in &ties {
                let owners_keys = |id: Id| {
                    let places = self
                        .holdings
                        .of(id)
                        .iter()
                        .filter_map(|held| self.fates[held.owner].wanted_at());
                    places
                        .map(|place| all_keys(objects, place))
                        .find(|keys| !keys.is_empty())
                };
                let led: HashMap<Id, Option<String>> =
                    old.iter().map(|id| (*id, owners_keys(*id))).collect();
                let keys_of = |id: Id| match led.get(&id) {
                    Some(keys) if round < ROUNDS_OF_OWNERS => keys.clone(),
                    _ => Some(all_keys(objects, id)),
                };
                for likeness in likenesses {
                    self.one_to_one(
                        old,
                        new,
                        &|id| Some(likeness(id, keys_of(id)?)),
                        &Self::sureness,
                    );
                }
            }
        }
        for [mut old, mut new] in ties {
            self.one_to_one(&old, &new, &|id| Some(name(id)), &Self::sureness);
            old.retain(|id| self.is_free(*id));
            new.retain(|id| self.is_free(*id));
            let (is_roomy, is_alone) = (old.len() <= new.len(), old.len() == 1 && new.len() == 1);
            for id in old.iter().filter(|_| !new.is_empty()) {
                self.fates[*id] = Fate::Indistinct;
            }
            for (old, new) in old.into_iter().zip(new) {
                let how = match self.sureness(old, new) {
                    Some(Match::Equal) if is_alone => Match::Equal,
                    Some(Match::Equal) if is_roomy => Match::Interchangeable,
                    _ => Match::Guess,
                };
                self.pair(old, new, how);
            }
        }
    }

    /// Pairs those that alone have their mark on each side, if `judge` agrees.
    fn one_to_one(
        &mut self,
        old: &[Id],
        new: &[Id],
        mark: &dyn Fn(Id) -> Option<String>,
        judge: &dyn Fn(&Self, Id, Id) -> Option<Match>,
    ) {
        let mut groups: BTreeMap<String, [Vec<Id>; 2]> = BTreeMap::new();
        for (side, ids) in [old, new].into_iter().enumerate() {
            for id in ids.iter().filter(|id| self.is_free(**id)) {
                if let Some(mark) = mark(*id) {
                    groups.entry(mark).or_default()[side].push(*id);
                }
            }
        }
        for [old, new] in groups.values() {
            if let (&[old], &[new]) = (&old[..], &new[..])
                && let Some(how) = judge(self, old, new)
            {
                self.pair(old, new, how);
            }
        }
    }

    /// An object that is renamed and edited at once still has its name.
    fn same_name(&mut self, old: &[Id], new: &[Id]) {
        let objects = self.objects;
        let name = |id| objects.old_label(id).or_else(|| objects.new_label(id));
        self.one_to_one(old, new, &name, &|search, old, new| {
            let in_place = search
                .differences(old, new)
                .iter()
                .all(|path| search.changes_in_place(new, path));
            Some(if in_place {
                Match::Edited
            } else {
                Match::Guess
            })
        });
    }

    fn changes_in_place(&self, id: Id, path: &str) -> bool {
        let schema = &self.objects.changes[id].schema;
        let mut block = &schema.block;
        for step in steps(path).filter(|_| schema.tier != Tier::Unknown) {
            if let Some(attribute) = block.attributes.get(step) {
                return matches!(attribute.replace.when, ReplaceWhen::Never)
                    && step != "triggers_replace"
                    || DESCRIPTIVE.contains(&step);
            }
            block = block.blocks.get(step).map_or(block, |nested| &nested.block);
        }
        DESCRIPTIVE.contains(&attribute(path))
    }

    /// A new key that reaches only a tag. One member swapped for another looks the same, so the
    /// two must share a value that the block's other members lack.
    fn same_but_for_key(&mut self, old: &[Id], new: &[Id]) {
        let objects = self.objects;
        let leaves = |id| {
            if objects.exists(id) {
                objects.before(id)
            } else {
                objects.after(id)
            }
        };
        let block_of = |id| block(objects.address(id));
        let mut staying: HashMap<String, HashSet<(&String, &String)>> = HashMap::default();
        let type_name = &objects.address(old[0]).resource.type_name;
        for id in objects
            .ids()
            .filter(|id| objects.address(*id).resource.type_name == *type_name)
        {
            if objects.exists(id) && objects.is_wanted(id) {
                staying
                    .entry(block_of(id))
                    .or_default()
                    .extend(objects.before(id));
            }
        }
        let set: HashSet<&String> = new
            .iter()
            .flat_map(|id| objects.after(*id).keys())
            .collect();
        let own_values = |id| {
            let common = staying.get(&block_of(id))?;
            let own = leaves(id).iter().filter(|leaf| {
                set.contains(leaf.0)
                    && !DESCRIPTIVE.contains(&attribute(leaf.0))
                    && !common.contains(leaf)
            });
            let own: String = own
                .map(|(path, value)| format!("{path}={value};"))
                .collect();
            (!own.is_empty()).then(|| block_of(id) + &own)
        };
        self.one_to_one(old, new, &own_values, &|search, old, new| {
            let differences = search.differences(old, new);
            differences
                .iter()
                .all(|path| DESCRIPTIVE.contains(&attribute(path)))
                .then_some(Match::Edited)
        });
    }

    /// What belonged to a removed object is not the like of what will belong to a new one, though
    /// the unknown id in the new one matches anything.
    fn drop_those_of_lost_owners(&mut self) {
        let objects = self.objects;
        let mut holders: HashMap<Id, Vec<Id>> = HashMap::default();
        for id in objects
            .ids()
            .filter(|id| objects.action(*id) == Action::Delete)
        {
            if let Fate::Wanted(new, how) = self.fates[id]
                && how != Match::Shifted
            {
                for held in self
                    .holdings
                    .of(id)
                    .iter()
                    .filter(|held| objects.is_unknown(new, &held.path))
                {
                    holders.entry(held.owner).or_default().push(id);
                }
            }
        }
        let is_lost = |id: &Id| {
            objects.action(*id) == Action::Delete && self.fates[*id].wanted_at().is_none()
        };
        let mut lost: Vec<Id> = objects.ids().filter(is_lost).collect();
        while let Some(owner) = lost.pop() {
            for holder in holders.remove(&owner).unwrap_or_default() {
                self.fates[holder] = Fate::Unsettled;
                lost.push(holder);
            }
        }
    }
}

fn all_keys(objects: &Objects, id: Id) -> String {
    keys(objects.address(id)).map(Key::to_string).collect()
}
