//! Compares an old object with a new one by their values: where they differ, what they share, and
//! whether a difference could be changed in place.

use crate::collections::HashMap;
use crate::dependencies::Dependencies;
use crate::objects::{ChangeId, Objects, attribute, steps};
use crate::provider::ReplaceWhen;
use crate::report::Tier;
use std::hash::Hash;

/// Attributes that describe an object to people, and never make it another object.
const DESCRIPTIVE: &[&str] = &["tags", "labels", "description"];

#[derive(Clone, Copy)]
pub struct Likeness<'a> {
    pub objects: &'a Objects<'a>,
    pub dependencies: &'a Dependencies,
}

impl<'a> Likeness<'a> {
    /// The paths at which the wanted object is known to differ from the one that exists.
    pub fn differences(self, old: ChangeId, new: ChangeId) -> Vec<&'a str> {
        let (before, after) = (self.objects.before(old), self.objects.after(new));
        // Members of a set change places while some of them are unknown.
        let is_elsewhere = |path: &str, value: &String| {
            self.objects.is_unknown(new, attribute(path))
                && steps(path).any(|step| step.parse::<usize>().is_ok())
                && before
                    .iter()
                    .any(|(other, old)| old == value && attribute(other) == attribute(path))
        };
        // An address that is only rewritten keeps the made-up values of the object that is there.
        let is_asked_for = |path: &str| {
            !self.objects.exists(new)
                || self.objects.before(new).get(path) != after.get(path)
                || self.objects.is_argument(new, path)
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
        let repointed = self.dependencies.ids_in(old).iter().filter(|it| {
            !self.objects.is_affected(it.owner)
                && self.objects.is_argument(new, &it.path)
                && self.objects.is_unknown(new, &it.path)
        });
        set.chain(unset)
            .map(|(path, _)| &**path)
            .filter(|path| is_asked_for(path))
            .chain(repointed.map(|it| &*it.path))
            .collect()
    }

    /// The values that someone chose for the wanted object, and that the existing one has too.
    /// Defaults and switches are left out, since unrelated objects share those too.
    pub fn shared(
        self,
        old: ChangeId,
        new: ChangeId,
    ) -> impl Iterator<Item = (&'a String, &'a String)> {
        let Self { objects, .. } = self;
        let change = &objects.changes[new];
        let is_chosen = move |path: &str| match change.configured.is_null() {
            false => objects.is_argument(new, path),
            true => {
                let schema = change.schema.block.attributes.get(attribute(path));
                schema.is_none_or(|schema| schema.default.is_none())
            }
        };
        objects.after(new).iter().filter(move |(path, value)| {
            objects.before(old).get(path) == Some(value)
                && !matches!(value.as_str(), "true" | "0")
                && is_chosen(path)
        })
    }

    pub fn changes_in_place(self, id: ChangeId, path: &str) -> bool {
        let schema = &self.objects.changes[id].schema;
        let mut block = &schema.block;
        for step in steps(path).filter(|_| schema.tier != Tier::Unknown) {
            if let Some(attribute) = block.attributes.get(step) {
                return matches!(attribute.replace.when, ReplaceWhen::Never)
                    || DESCRIPTIVE.contains(&step);
            }
            block = block.blocks.get(step).map_or(block, |nested| &nested.block);
        }
        is_descriptive(path)
    }

    /// The path of the name, if both have one and the two differ.
    pub fn other_name(self, old: ChangeId, new: ChangeId) -> Option<&'a str> {
        let Self { objects, .. } = self;
        let (was, is) = (objects.old_label(old)?, objects.new_label(new)?);
        let is = Some(is.trim_end_matches('…')).filter(|_| was != is)?;
        // A label that is joined from several values starts no single one of them.
        let mut leaves = objects.after(new).iter();
        Some(leaves.find(|(_, value)| value.trim().starts_with(is))?.0)
    }

    /// Whether the two have names that differ, and that an object cannot change.
    pub fn have_other_fixed_names(self, old: ChangeId, new: ChangeId) -> bool {
        self.objects.changes[new].schema.tier != Tier::Unknown
            && self
                .other_name(old, new)
                .is_some_and(|path| !self.changes_in_place(new, path))
    }
}

pub fn is_descriptive(path: &str) -> bool {
    DESCRIPTIVE.contains(&attribute(path))
}

/// The values that occur only once, each with the position that came with it.
pub fn unique_values<T: Eq + Hash>(all: impl Iterator<Item = (T, usize)>) -> HashMap<T, usize> {
    let mut holders = HashMap::default();
    for (value, holder) in all {
        let entry = holders.entry(value).and_modify(|known| *known = None);
        entry.or_insert(Some(holder));
    }
    let sole = |(value, holder): (T, Option<usize>)| Some((value, holder?));
    holders.into_iter().filter_map(sole).collect()
}
