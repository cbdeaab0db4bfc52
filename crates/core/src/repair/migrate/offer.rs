//! Turns the best attempt into a repair, and says whether its files may be written.

use super::Job;
use super::attempt::Attempt;
use super::placement::Placement;
use crate::plan::PlanRun;
use crate::repair::blocks::{self, Move, count_undecided};
use crate::repair::edits::Overlay;
use crate::repair::{Outcome, Start, confirm, environments, repair_of};
use crate::report::{Message, Repair};

impl Job<'_> {
    pub fn offer(&self, mut attempt: Attempt, skipped: &[String]) -> Outcome<Repair> {
        let mut files = Overlay::new(self.starts[0].subject.files);
        for file in &attempt.without_moves {
            files.write(&file.path, file.after.clone());
        }
        let undecided = count_undecided(&attempt.placement.moves());
        if undecided > 0 {
            attempt.plans = self.plans(&files, &attempt.placement, |it| it.plan_unprotected())?;
        }
        let moved_blocks = self.add_moves(&mut files, &attempt.placement);

        let mut unchecked = environments::unchecked(self.starts, &[self.folder.into()], skipped);
        let missing = environments::missing_state(&self.group.members[0].name());
        if self.lacks_state(&attempt.matchings) && !skipped.contains(&missing.name) {
            unchecked.insert(0, missing);
        }
        let outcome = |(at, (start, planned)): (usize, (&Start, _))| {
            let commands = match &attempt.placement {
                Placement::Blocks(_) => Vec::new(),
                Placement::Commands(moves) => self.commands(at, &moves[at], planned),
            };
            start.outcome(Some(planned), commands)
        };
        let outcomes = self
            .starts
            .iter()
            .zip(&attempt.plans)
            .enumerate()
            .map(outcome);
        let warning = environments::warning(&unchecked);
        Ok(Repair {
            files: files.changes(),
            moved_blocks,
            undecided,
            notes: warning.into_iter().chain(self.notes(&attempt)).collect(),
            refusal: environments::refusal(&unchecked).or((undecided > 0).then(left_to_choose)),
            unchecked,
            ..repair_of(outcomes.collect())
        })
    }

    /// The commands run before any `moved` block does, so they start from where the state has
    /// each object.
    fn commands(&self, environment: usize, moves: &[Move], repaired: &PlanRun) -> Vec<String> {
        let start = &self.starts[environment].planned;
        let is_on_its_way = confirm::managed(start).any(|change| {
            change.previous_address.is_some()
                && self.group.locate(environment, &change.address).is_some()
        });
        if is_on_its_way {
            return blocks::commands_between(start, repaired);
        }
        let decided = moves.iter().filter(|it| !it.is_undecided());
        decided
            .map(|it| blocks::command(&it.from, &it.to))
            .collect()
    }
}

fn left_to_choose() -> Message {
    let mut error = Message::error(
        "These instances cannot be told apart",
        "The state does not show which entry each object was made for, so some moves are only \
         comments. Written as they are, these files would destroy those objects.",
    );
    error.hint = Some("Undo the edit to the list, migrate, and then edit it again.".into());
    error
}
