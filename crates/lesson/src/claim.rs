//! Statements about a plan. The choices of a prediction, the goal of a try and the numbers in a
//! lesson's prose are all claims.

use planlab_core::{Action, Row};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The id of each object that a sample's set-up made, by the address where it was first seen.
pub type Ids = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Claim {
    Count {
        measure: Measure,
        number: usize,
    },
    /// The action at an address is one that the measure counts.
    Action {
        address: String,
        measure: Measure,
    },
    /// The object outlives the plan and is managed, at the given address if there is one.
    Survives {
        object: String,
        at: Option<String>,
    },
    /// The opposite of surviving.
    Dies {
        object: String,
    },
}

impl Claim {
    pub fn holds(&self, rows: &[Row], ids: &Ids) -> bool {
        match self {
            Self::Count { measure, number } => {
                rows.iter().filter(|row| measure.counts(row)).count() == *number
            }
            Self::Action { address, measure } => rows
                .iter()
                .any(|row| row.address == *address && measure.counts(row)),
            Self::Survives { object, at } => survivor(object, rows, ids)
                .is_some_and(|row| at.as_ref().is_none_or(|at| row.address == *at)),
            Self::Dies { object } => {
                ids.contains_key(object) && survivor(object, rows, ids).is_none()
            }
        }
    }
}

fn survivor<'a>(object: &str, rows: &'a [Row], ids: &Ids) -> Option<&'a Row> {
    rows.iter().find(|row| {
        let is_it = |id: &String| is_named(object, &row.resource_type, id, ids);
        row.id.as_ref().is_some_and(is_it) && !row.action.destroys() && row.action != Action::Forget
    })
}

/// Whether the object of this type and id is the one that was first seen at `address`. The type
/// matters because objects can share an id, as a role and a user named alike do.
pub(crate) fn is_named(address: &str, resource_type: &str, id: &str, ids: &Ids) -> bool {
    ids.get(address).is_some_and(|known| known == id)
        && address.split('.').any(|part| part == resource_type)
}

/// A kind of row in a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// Created or replaced: the "to add" of the summary line.
    Added,
    /// Updated in place: "to change".
    Changed,
    /// Deleted or replaced: "to destroy".
    Destroyed,
    Created,
    Replaced,
    Deleted,
    Moved,
    Imported,
    Untouched,
}

impl Measure {
    fn counts(self, row: &Row) -> bool {
        match self {
            Self::Added => row.action == Action::Create || row.action.is_replace(),
            Self::Changed => row.action == Action::Update,
            Self::Destroyed => row.action.destroys(),
            Self::Created => row.action == Action::Create,
            Self::Replaced => row.action.is_replace(),
            Self::Deleted => row.action == Action::Delete,
            Self::Moved => row
                .previous_address
                .as_ref()
                .is_some_and(|previous| *previous != row.address),
            Self::Imported => row.importing.is_some(),
            Self::Untouched => row.action == Action::NoOp,
        }
    }
}
