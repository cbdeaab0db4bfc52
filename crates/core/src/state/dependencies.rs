//! The resource blocks that an object depended on, directly or not.

use fixedbitset::FixedBitSet;
use std::rc::Rc;

/// A choice from a list that blocks share, since in a chain each depends on all before it.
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
