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
    /// How many of them are comments, which the user must choose among.
    #[serde(default)]
    pub undecided: usize,
    /// Lines for a POSIX shell, to be run in this order. Like `before` and `after`, they are the
    /// first environment's.
    pub commands: Vec<String>,
    /// None if there was no plan without the repair, as under `prevent_destroy`.
    pub before: Option<Summary>,
    /// None if the repair is unconfirmed, because there were no files to plan.
    pub after: Option<Summary>,
    /// Each environment that was given, in that order.
    #[serde(default)]
    pub environments: Vec<RepairIn>,
    /// The environments that the files show signs of, and that were not given.
    #[serde(default)]
    pub unchecked: Vec<Unchecked>,
    /// Why `files` must not be written as they are.
    #[serde(default)]
    pub refusal: Option<Message>,
    /// What else the reader should know. The last asks for a real plan.
    pub notes: Vec<Message>,
}

/// What a repair comes to in one environment.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RepairIn {
    pub name: String,
    /// They are right for this environment's state alone.
    pub commands: Vec<String>,
    pub before: Option<Summary>,
    pub after: Option<Summary>,
}

/// An environment that may share the code. The options say what is known of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unchecked {
    /// What [`Environments::skipping`](crate::Environments::skipping) takes: mostly the path of
    /// the file or folder that showed it.
    pub name: String,
    /// One sentence.
    pub summary: String,
    /// Its root module, if that is another. This path and `state` start from the first.
    pub root: Option<String>,
    pub workspace: Option<String>,
    pub state: Option<String>,
    /// From its own root module.
    pub variable_file: Option<String>,
    /// Whether no state among the files is known to be its own.
    pub is_state_needed: bool,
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

impl Unchecked {
    /// Whether it is a workspace whose state is among the files, with no sign of variables of its
    /// own.
    pub fn is_plain_workspace(&self) -> bool {
        self.workspace.is_some() && self.variable_file.is_none() && !self.is_state_needed
    }
}

impl Repair {
    /// Whether there was nothing to repair.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.moved_blocks.is_empty() && !self.has_commands()
    }

    /// False if all that it offers is comments to choose among.
    pub fn has_effect(&self) -> bool {
        let mut lines = self.moved_blocks.lines();
        let is_all_comments = self.undecided > 0 && !lines.any(|line| line.starts_with("moved"));
        self.has_commands() || !(self.is_empty() || is_all_comments)
    }

    pub fn has_commands(&self) -> bool {
        self.environments.iter().any(|it| !it.commands.is_empty())
    }
}
