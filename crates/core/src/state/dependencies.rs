//! The `dependencies` of a state entry: the resource blocks that the object depended on, directly
//! or not.

use fixedbitset::FixedBitSet;
use std::rc::Rc;

/// A bit set over a list of names that all blocks share. Separate lists would take quadratic space,
/// since in a chain each block depends on all before it.
#[derive(Clone, Debug, Default)]
pub struct Dependencies {
    pub names: Rc<[String]>,
    pub chosen: FixedBitSet,
}

impl Dependencies {
    pub fn iter(&self) -> impl Iterator<Item = &String> {
        self.chosen.ones().map(|at| &self.names[at])
    }

    pub fn count(&self) -> usize {
        self.chosen.count_ones(..)
    }
}

impl From<Vec<String>> for Dependencies {
    fn from(names: Vec<String>) -> Self {
        Self {
            chosen: (0..names.len()).collect(),
            names: names.into(),
        }
    }
}
