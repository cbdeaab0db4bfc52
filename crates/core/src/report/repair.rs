//! A way from a plan that destroys too much to one that does not.

use super::{Message, Summary};
use serde::{Deserialize, Serialize};

/// Nothing is changed until the caller writes the files or runs the commands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Repair {
    pub files: Vec<ChangedFile>,
    /// The new `moved` blocks alone. They are in `files` too, where there are files.
    pub moved_blocks: String,
    /// Lines for a POSIX shell, to be run in this order.
    pub commands: Vec<String>,
    /// None if there was no plan without the repair, as under `prevent_destroy`.
    pub before: Option<Summary>,
    /// None if the repair is unconfirmed, because there were no files to plan.
    pub after: Option<Summary>,
    /// What else the reader should know. The last asks for a real plan.
    pub notes: Vec<Message>,
}

/// One file, whole. Writing `before` back undoes the change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChangedFile {
    pub path: String,
    /// None for a new file.
    pub before: Option<String>,
    pub after: String,
}

impl Repair {
    /// Whether there was nothing to repair.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.moved_blocks.is_empty() && self.commands.is_empty()
    }
}
