//! What an argument is made from.

use crate::diagnostic::Sources;
use crate::plan::PlanRun;
use crate::report::Place;
use crate::value::Value;
use std::collections::BTreeSet;

/// Stands for an argument's name, to trace the `count` or `for_each` of a block and of the calls around it.
pub const REPETITION: &str = "count or for_each";
pub const TRIGGERS: &str = "replace_triggered_by";

/// A configuration, with the values that planning it gave.
#[derive(Clone, Copy)]
pub struct Evaluated<'a> {
    pub planned: &'a PlanRun,
    pub sources: &'a Sources,
}

#[derive(Default)]
pub struct Trace {
    /// The argument itself comes last, after all that it reads.
    pub origins: Vec<Origin>,
    /// The managed blocks that it reads, also through data sources.
    pub blocks: BTreeSet<String>,
    pub lookups: Vec<Lookup>,
    /// The list in which the instance's own place decides the value.
    pub placed_in: Option<Lookup>,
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
pub struct Lookup {
    /// The first variable, local value or block that the list is made from.
    pub name: Option<String>,
    pub source: String,
    pub list: Value,
    /// What the index is made from.
    pub index: PositionsRead,
    /// As `element` does.
    pub wraps: bool,
    pub place: Place,
}

/// The positions that a value depends on.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct PositionsRead {
    pub count_index: bool,
    pub place_in_list: bool,
}

impl std::ops::BitOr for PositionsRead {
    type Output = PositionsRead;

    fn bitor(self, other: PositionsRead) -> PositionsRead {
        PositionsRead {
            count_index: self.count_index || other.count_index,
            place_in_list: self.place_in_list || other.place_in_list,
        }
    }
}
