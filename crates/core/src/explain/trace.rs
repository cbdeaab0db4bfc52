//! What an argument is made from.

use super::Evidence;
use crate::address::{Address, Key};
use crate::diagnostic::Sources;
use crate::identity::objects::{Id, block, with_key_at};
use crate::plan::PlanRun;
use crate::report::Place;
use crate::value::Value;
use std::collections::BTreeSet;
use std::rc::Rc;

/// Stands for an argument's name, to trace the `count` or `for_each` of a block and of the calls around it.
pub const REPETITION: &str = "count or for_each";
pub const TRIGGERS: &str = "replace_triggered_by";

const LARGE_BLOCK: usize = 200;

/// A configuration, with the values that planning it gave.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub planned: &'a PlanRun,
    pub sources: &'a Sources,
}

#[derive(Default)]
pub struct Trace {
    /// The argument itself comes last, after all that it reads.
    pub origins: Vec<Origin>,
    /// The managed blocks that it reads, also through data sources.
    pub blocks: BTreeSet<String>,
    pub picks: Vec<Pick>,
    /// The list in which the instance's own place decides the value.
    pub placed_in: Option<Pick>,
}

/// A variable, a local value or an argument: something that a reader edits.
pub struct Origin {
    pub name: String,
    /// None for a root variable, whose value says all.
    pub source: Option<String>,
    pub value: Option<Value>,
    pub place: Place,
}

/// A member taken from a list by its position.
#[derive(Clone)]
pub struct Pick {
    /// The first variable, local value or block that the list is made from.
    pub name: Option<String>,
    pub source: String,
    pub list: Value,
    pub by: Taint,
    /// As `element` does.
    pub wraps: bool,
    pub place: Place,
}

/// The positions that a value depends on.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Taint {
    pub count_index: bool,
    pub place_in_list: bool,
}

impl std::ops::BitOr for Taint {
    type Output = Taint;

    fn bitor(self, other: Taint) -> Taint {
        Taint {
            count_index: self.count_index || other.count_index,
            place_in_list: self.place_in_list || other.place_in_list,
        }
    }
}

impl Evidence<'_> {
    /// Names the instances that share this one's traces. In a large block all do, since a trace
    /// may cost as much as the block is long.
    pub fn spoken_for(&self, id: Id) -> String {
        let address = self.objects.address(id);
        let name = block(address);
        if self.objects.in_block(&name).len() > LARGE_BLOCK {
            name
        } else {
            siblings(address)
        }
    }

    /// In the configuration, and in the one last applied. One instance answers for its siblings.
    pub fn traces(&self, id: Id, argument: &str) -> Rc<[Option<Trace>; 2]> {
        let address = self.objects.address(id);
        self.traces
            .get((self.spoken_for(id), argument.to_owned()), || {
                [self.now, self.then].map(|written| written?.trace(address, argument))
            })
    }
}

/// Names the instances that differ from this one only in the last key that it has.
pub fn siblings(address: &Address) -> String {
    let level = crate::identity::objects::keys(address)
        .enumerate()
        .filter(|(_, key)| **key != Key::None)
        .last();
    with_key_at(
        address,
        level.map_or(usize::MAX, |(level, _)| level),
        Key::None,
    )
    .to_string()
}
