//! A trace says what one argument is made from: the variables and locals behind it, the blocks that
//! it reads, and the places where it depends on a position in a list.

use crate::diagnostic::Sources;
use crate::plan::PlanRun;
use crate::report::Place;
use crate::value::Value;
use std::collections::BTreeSet;

/// Given in place of an argument's name, it traces the `count` or `for_each` of the block and of
/// the module calls around it.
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

/// A variable, a local value or an argument: something that a user edits.
pub struct Origin {
    /// Such as `var.names`, or `module.web: count` for an argument of another block.
    pub name: String,
    /// The expression's text. None for a root variable, which is compared by its value.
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
    /// Whether an index past the end starts again at the beginning, as in `element`.
    pub wraps: bool,
    pub place: Place,
}

/// Whether a value depends on `count.index`, or on an entry's place in a list, as a loop's index
/// and `index()` do.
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
