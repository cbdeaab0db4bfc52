//! What providers know, and how they answer when asked to plan one object.

mod builtin;
mod card;
mod catalog;
mod facts;
mod measured;
mod policy_document;
mod release;
mod rules;
mod schema;
mod shape;
mod unmeasured;
mod versions;

pub use card::card;
pub use catalog::{Catalog, Schemas};
pub use release::{Release, Version};
pub use rules::with_former_default_tags;
pub use schema::*;
pub use shape::zero;
pub use unmeasured::without_removed;
pub use versions::{InUse, fits_exactly, upgraded, with_upgrades_of};

use crate::report::Tier;
use crate::value::{Name, Path, Value};

pub trait Provider {
    fn plan(&self, request: &Request) -> PlannedObject;
}

/// No value here carries a mark.
pub struct Request<'a> {
    pub schema: &'a Schema,
    /// Null for a new object.
    pub prior: &'a Value,
    pub configured: &'a Value,
    pub settings: &'a Settings,
}

pub struct PlannedObject {
    pub value: Value,
    pub replace_paths: Vec<Path>,
    /// Changes for which the provider data cannot tell an update from a replacement.
    pub doubts: Vec<Path>,
}

impl PlannedObject {
    pub fn in_place(value: Value) -> Self {
        Self {
            value,
            replace_paths: Vec::new(),
            doubts: Vec::new(),
        }
    }
}

/// The parts of a provider block that show in plans.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub region: Option<Value>,
    pub default_tags: Option<Value>,
}

impl Schema {
    pub fn provider(&self) -> &'static dyn Provider {
        match self.tier {
            Tier::Unknown => &unmeasured::Unmeasured,
            _ if &*self.type_name == builtin::TYPE_NAME => &builtin::Builtin,
            _ => &measured::Measured,
        }
    }
}

/// Reads a data source that needs no cloud. An error is a summary and its detail.
pub fn compute(
    type_name: &Name,
    configured: &Value,
) -> Option<Result<Value, (&'static str, String)>> {
    (&**type_name == "aws_iam_policy_document").then(|| policy_document::read(configured))
}
