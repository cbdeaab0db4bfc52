//! Prints moves, either as `moved` blocks with a comment on how sure they are, or as `terraform
//! state mv` commands.

use super::confirm::{self, origin};
use crate::address::shell_word;
use crate::config::Endpoint;
use crate::diagnostic::Diagnostic;
use crate::identity::Certainty;
use crate::plan::PlanRun;
use crate::report::Message;
use std::fmt::Display;

#[derive(Clone, PartialEq)]
pub struct Move {
    pub from: Endpoint,
    pub to: Endpoint,
    /// None for a move that needs no comment.
    pub doubt: Option<Doubt>,
}

#[derive(Clone, PartialEq)]
pub struct Doubt {
    pub certainty: Certainty,
    /// A sentence on one line. It names no value, since a value may be a secret.
    pub reason: String,
}

impl Doubt {
    pub fn likely(reason: impl Into<String>) -> Option<Self> {
        Some(Self {
            certainty: Certainty::Likely,
            reason: reason.into(),
        })
    }

    pub fn doubtful(reason: impl Into<String>) -> Option<Self> {
        Some(Self {
            certainty: Certainty::Doubtful,
            reason: reason.into(),
        })
    }
}

pub fn is_doubtful(doubt: &Option<Doubt>) -> bool {
    matches!(doubt, Some(doubt) if doubt.certainty == Certainty::Doubtful)
}

impl Move {
    pub fn is_undecided(&self) -> bool {
        is_doubtful(&self.doubt)
    }

    /// Takes on the doubt that another environment has about the same move, unless it is smaller.
    pub fn add_doubt_of(&mut self, other: &Move) {
        if self.doubt.is_none() || other.is_undecided() {
            self.doubt = other.doubt.clone();
        }
    }

    /// The same move, seen from outside the module instance that it is written in.
    pub fn within(&self, module: &Endpoint) -> Self {
        Self {
            from: module.join(&self.from.0),
            to: module.join(&self.to.0),
            doubt: self.doubt.clone(),
        }
    }

    fn block(&self) -> String {
        let Self { from, to, doubt } = self;
        let block = format!("moved {{\n  from = {from}\n  to   = {to}\n}}\n");
        match doubt {
            None => block,
            Some(Doubt { reason, .. }) if self.is_undecided() => {
                let lines = String::from_iter(block.lines().map(|line| format!("# {line}\n")));
                format!("# Doubtful: {reason} Uncomment the block if it is right.\n{lines}")
            }
            Some(Doubt {
                reason,
                certainty: Certainty::Sure,
            }) => format!("# {reason}\n{block}"),
            Some(Doubt { reason, .. }) => format!("# Likely: {reason}\n{block}"),
        }
    }
}

pub fn moved_blocks(moves: &[Move]) -> String {
    Vec::from_iter(moves.iter().map(Move::block)).join("\n")
}

pub fn count_undecided(moves: &[Move]) -> usize {
    moves.iter().filter(|it| it.is_undecided()).count()
}

/// Points out the blocks that are not sure, for a user who pipes them into a file unseen.
pub fn doubt_notes(moves: &[Move]) -> Vec<Message> {
    let titles = [
        (Certainty::Doubtful, "Some moves are left for you to choose"),
        (Certainty::Likely, "Some moves are likely, and not certain"),
    ];
    let warning = |(certainty, title): (Certainty, &str)| {
        let doubts = moves.iter().filter_map(|it| Some((it, it.doubt.as_ref()?)));
        let doubts = Vec::from_iter(doubts.filter(|(_, doubt)| doubt.certainty == certainty));
        let objects = super::some_of(doubts.iter().map(|(it, _)| &it.from));
        let hint = match certainty {
            Certainty::Doubtful => {
                "Their blocks are comments. Until you uncomment or correct them, the plan \
                 destroys these objects."
            }
            _ => "Read the comments on their blocks.",
        };
        let detail = format!("{objects}: {}", doubts.first()?.1.reason);
        let warning = Diagnostic::warning(None, title).detail(detail).hint(hint);
        Some(warning.unplaced())
    };
    titles.into_iter().filter_map(warning).collect()
}

pub fn command(from: &dyn Display, to: &dyn Display) -> String {
    format!("terraform state mv {} {}", shell_word(from), shell_word(to))
}

/// Commands that take each object to where `repaired` has it, unless `start` has it there too.
pub fn commands_between(start: &PlanRun, repaired: &PlanRun) -> Vec<String> {
    let places = confirm::managed(start).map(|change| (origin(change), &change.address));
    let places = crate::collections::HashSet::from_iter(places);
    let moved = confirm::managed(repaired).filter(|change| {
        change.previous_address.is_some() && !places.contains(&(origin(change), &change.address))
    });
    moved.map(|it| command(origin(it), &it.address)).collect()
}

pub fn commands_note() -> Message {
    let detail = "Save a copy with terraform state pull, run them in this order, and let nobody \
                  apply the old code afterwards. They fit only the state that they were made for.";
    super::note("These commands change the state at once", detail)
}

pub fn no_common_blocks() -> Message {
    Diagnostic::warning(None, "No moved blocks suit every environment")
        .detail(
            "The same address must go to different places in different environments, so none are \
             written. Each environment has its own terraform state mv commands instead.",
        )
        .hint("Run them before the next apply there, or that apply destroys the objects.")
        .unplaced()
}
