//! Groups instances into series. A series is the instances of one block that differ in one key,
//! such as `web[0]` to `web[4]`, or `module.a[0].web` to `module.a[4].web`. A shift happens within
//! a series.

use super::Fate;
use crate::address::{Address, Key};
use crate::collections::Sort;
use crate::objects::{ChangeId, Objects, key_at, keys, with_key_at, without_digits};
use std::collections::BTreeMap;

pub struct Series {
    /// Which of the address's keys varies.
    pub level: usize,
    /// The members that have an object, and those that are wanted. In order, if it is numbered.
    pub old: Vec<ChangeId>,
    pub new: Vec<ChangeId>,
    /// Whether the keys are positions: those of count, or for_each keys made from an index.
    pub numbered: bool,
}

/// Every series in which an object is destroyed or rewritten, outermost keys first.
pub fn all(objects: &Objects) -> Vec<Series> {
    let mut groups: BTreeMap<(usize, Address, bool), Vec<ChangeId>> = BTreeMap::new();
    for id in objects.ids() {
        let address = objects.address(id);
        for (key, level) in keys(address).zip(0..).filter(|it| *it.0 != Key::None) {
            let rest = with_key_at(address, level, Key::None);
            let group = (level, rest, matches!(key, Key::Index(_)));
            groups.entry(group).or_default().push(id);
        }
    }
    groups
        .into_iter()
        .filter(|(_, members)| members.iter().any(|id| objects.is_affected(*id)))
        .map(|((level, _, counted), members)| Series::new(objects, level, counted, members))
        .collect()
}

impl Series {
    fn new(objects: &Objects, level: usize, counted: bool, mut members: Vec<ChangeId>) -> Self {
        let key = |id: &ChangeId| key_at(objects.address(*id), level);
        members.order_by_key(|id| number(key(id)));
        let those = |keep: &dyn Fn(ChangeId) -> bool| {
            members.iter().copied().filter(|id| keep(*id)).collect()
        };
        let old: Vec<ChangeId> = those(&|id| objects.exists(id));
        let new: Vec<ChangeId> = those(&|id| objects.is_wanted(id));
        let first = key(&members[0]);
        let stem = without_digits(&first.to_string());
        let counts_up = |ids: &[ChangeId]| {
            number(first).is_some_and(|start| {
                start <= 1
                    && ids.iter().enumerate().all(|(at, id)| {
                        number(key(id)) == Some(start + at)
                            && without_digits(&key(id).to_string()) == stem
                    })
            })
        };
        Self {
            numbered: counted || (counts_up(&old) && counts_up(&new)),
            level,
            old,
            new,
        }
    }

    pub fn rewritten(&self, objects: &Objects) -> Vec<ChangeId> {
        let old = self.old.iter().copied();
        old.filter(|id| objects.is_rewritten(*id)).collect()
    }

    pub fn key<'a>(&self, objects: &Objects<'a>, member: ChangeId) -> &'a Key {
        key_at(objects.address(member), self.level)
    }

    pub fn is_unpaired(&self, fates: &[Fate]) -> bool {
        self.old.iter().all(|id| fates[*id] == Fate::Unsettled)
    }

    pub fn is_resized(&self) -> bool {
        self.old.len() != self.new.len()
    }
}

/// The position that a key stands for, such as 2 for `[2]` and for `["node-2"]`.
pub fn number(key: &Key) -> Option<usize> {
    let is_not_digit = |c: char| !c.is_ascii_digit();
    match key {
        Key::None => None,
        Key::Index(index) => Some(*index),
        Key::Name(name) => name.trim_matches(is_not_digit).parse().ok(),
    }
}
