//! A plan as a table: one row for each address.

use super::Place;
use serde::{Deserialize, Serialize};
use std::fmt;

/// What a plan does at one address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    NoOp,
    Create,
    /// A data source that is read during apply.
    Read,
    Update,
    DeleteThenCreate,
    CreateThenDelete,
    Delete,
    /// Dropped from the state, and left to exist.
    Forget,
    /// A new object takes the address, and the old one is left to exist. Only an imported plan has
    /// it.
    CreateThenForget,
}

impl Action {
    pub fn is_replace(self) -> bool {
        matches!(self, Self::DeleteThenCreate | Self::CreateThenDelete)
    }

    /// Whether the object that exists now is gone afterwards.
    pub fn destroys(self) -> bool {
        self == Self::Delete || self.is_replace()
    }
}

/// The counts of a plan. It displays as `Plan: 1 to add, 0 to change, 2 to destroy.`
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// Includes replacements.
    pub add: usize,
    pub change: usize,
    /// Includes replacements.
    pub destroy: usize,
    pub replace: usize,
    pub import: usize,
    pub forget: usize,
    pub moved: usize,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Plan: ")?;
        if self.import > 0 {
            write!(f, "{} to import, ", self.import)?;
        }
        write!(
            f,
            "{} to add, {} to change, {} to destroy.",
            self.add, self.change, self.destroy
        )
    }
}

/// How much is known about a resource type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tier {
    /// Held to plans recorded from real Terraform.
    Recorded,
    /// Driven by facts measured from the provider.
    Measured,
    /// Not in the provider data: an update cannot be told from a replacement.
    Unknown,
}

/// One address in a plan. Unchanged instances have rows too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// `module.app.aws_instance.web[1]`
    pub address: String,
    /// `module.app`, or empty in the root module.
    pub module: String,
    /// `aws_instance`
    pub resource_type: String,
    /// `web[1]`
    pub name: String,
    pub previous_address: Option<String>,
    pub action: Action,
    /// The id given in an `import` block.
    pub importing: Option<String>,
    /// What people would call the object that exists, such as its Name tag.
    pub exists: Option<String>,
    /// The same for the object that the configuration now asks for.
    pub wanted: Option<String>,
    /// The id of the object that exists.
    pub id: Option<String>,
    /// One short sentence on why the action is taken.
    pub reason: Option<String>,
    /// The arguments that differ, for an update or a replacement.
    pub changed: Vec<ChangedAttribute>,
    pub tier: Tier,
    /// The block that declares it, if there still is one.
    pub place: Option<Place>,
}

/// An argument that an update or a replacement changes. Sensitive values are masked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChangedAttribute {
    /// Names without keys, such as `root_block_device.volume_size`.
    pub attribute: String,
    /// One line each, as the plan would print them.
    pub before: String,
    pub after: String,
    pub forces_replacement: bool,
}

/// Whether changing an attribute replaces the object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Replaces {
    Always,
    Never,
    Sometimes,
    /// Only the provider sets it.
    ReadOnly,
    Unmeasured,
}

/// What the provider data says about one attribute.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AttributeCard {
    pub resource_type: String,
    pub attribute: String,
    /// As in a type constraint, such as `map(string)`; `block` for a nested block.
    pub value_type: String,
    pub replaces: Replaces,
    /// A sentence on when, for [`Replaces::Sometimes`].
    pub condition: Option<String>,
    pub required: bool,
    /// Whether the provider picks a value when none is given.
    pub computed: bool,
    pub default: Option<String>,
    /// The provider and version that were measured, such as `aws 6.46.0`.
    pub source: String,
}
