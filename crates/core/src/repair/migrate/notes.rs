//! Writes the notes that tell the user what a migration's diff does not show.

use super::Job;
use super::attempt::Attempt;
use super::group::Member;
use super::keys::Shape;
use super::placement::Placement;
use crate::diagnostic::Diagnostic;
use crate::repair::blocks::{commands_note, count_undecided, doubt_notes, no_common_blocks};
use crate::repair::moves::beyond_moved;
use crate::repair::{confirm, note, some_of};
use crate::report::Message;
use crate::syntax::ExprKind;

impl Job<'_> {
    pub fn notes(&self, attempt: &Attempt) -> Vec<Message> {
        let moves = attempt.placement.moves();
        let mut notes = Vec::from_iter(self.doubt(count_undecided(&moves)));
        notes.extend(doubt_notes(&moves));
        if matches!(attempt.placement, Placement::Commands(_)) {
            notes.extend([no_common_blocks(), commands_note()]);
        }
        for (start, planned) in self.starts.iter().zip(&attempt.plans) {
            notes.extend(beyond_moved(start, planned));
        }
        let about_code = [
            self.companions(),
            self.left_alone(),
            self.tables(attempt),
            self.paired_lists(attempt),
            self.keys_note(),
            self.other_states(),
        ];
        notes.extend(about_code.into_iter().flatten());
        notes.extend(confirm::closing_notes(self.starts, &attempt.plans));
        notes
    }

    fn list(&self) -> String {
        self.code.sources.quote(self.keys.source.span)
    }

    fn doubt(&self, undecided: usize) -> Option<Message> {
        let warning = Diagnostic::warning(None, "These instances cannot be told apart")
            .detail("The state does not show which entry each object was made for.")
            .hint("To be sure, undo the edit to the list, migrate, and then edit it again.");
        (undecided > 0).then(|| warning.unplaced())
    }

    fn companions(&self) -> Option<Message> {
        let names = some_of(self.group.members[1..].iter().map(Member::name));
        let detail = format!("These count the same thing, and now have the same keys: {names}.");
        (!names.is_empty()).then(|| note("Other blocks changed with it", detail))
    }

    fn left_alone(&self) -> Option<Message> {
        let names = some_of(self.group.left_alone.iter().map(Member::name));
        let detail = format!("These count the same thing, and can still shift: {names}.");
        let is_constant = matches!(self.keys.source.kind, ExprKind::Literal(_));
        (!names.is_empty() && !is_constant).then(|| note("Other blocks still use count", detail))
    }

    fn tables(&self, attempt: &Attempt) -> Option<Message> {
        let tables = attempt.rewrite.tables.iter();
        let names = some_of(tables.map(|table| format!("local.{}", table.name)));
        let detail = format!(
            "What followed from a position is now looked up in {names}. Add a line there when you \
             add an entry to {}.",
            self.list()
        );
        (!names.is_empty()).then(|| note("Positions are held", detail))
    }

    fn paired_lists(&self, attempt: &Attempt) -> Option<Message> {
        let names = some_of(&attempt.rewrite.paired);
        let detail = format!(
            "zipmap pairs {} with {names}, and fails if their lengths differ. Edit them together.",
            self.list()
        );
        (!names.is_empty()).then(|| note("Lists that run side by side", detail))
    }

    fn keys_note(&self) -> Option<Message> {
        let (list, counted) = (self.list(), &self.group.members[0].counted);
        let detail = match self.keys.shape {
            Shape::Numbered(_) => "Each key is the instance's numbered name, so a new name is a \
                                   new object. To take one out of the middle, add an if to the \
                                   for expression."
                .to_owned(),
            _ if !counted.is_collection => format!(
                "There is now one instance for each entry of {list}, whatever {} says.",
                self.code.sources.quote(counted.what.span)
            ),
            Shape::Numbers => format!(
                "Each key is a number in {list}, so a new number is a new object. A map from \
                 names to these numbers would let them change in place."
            ),
            Shape::Objects(_) | Shape::Tuples => format!(
                "Each key is {}, so changing that makes a new object.",
                self.keys.key
            ),
            Shape::Strings | Shape::Set | Shape::Map => return None,
        };
        Some(note("About the keys", detail))
    }

    fn other_states(&self) -> Option<Message> {
        let detail = if self.has_no_state() {
            "There is no state, so the moves take it that the list was last applied as it is now."
        } else if self.is_callers_list {
            "The keys come from the caller, so the moves are in the root module. A \
             configuration in another repository that calls this module needs its own."
        } else {
            return None;
        };
        Some(note("About the moves", detail))
    }
}
