//! What a reader should know about a migration that its diff does not show.

use super::Job;
use super::attempt::Attempt;
use super::group::Member;
use super::keys::Shape;
use super::matching::Matching;
use crate::repair::{confirm, note, some_of};
use crate::report::Message;
use crate::syntax::ExprKind;

impl Job<'_> {
    pub fn notes(&self, attempt: &Attempt) -> Vec<Message> {
        let names = |members: &[Member]| some_of(members.iter().map(Member::name));
        let list = self.code.text(self.keys.source.span);
        let is_blind = |matching: &Matching| {
            !matching.has_evidence && matching.existing.len() > matching.found.len()
        };
        let first = &self.group.members[0];
        let tables = some_of(
            attempt
                .rewrite
                .tables
                .iter()
                .map(|table| format!("local.{}", table.name)),
        );
        let is_numbered = matches!(self.keys.shape, Shape::Numbered(_));
        let notes = [
            (self.group.members.len() > 1, "Other blocks changed with it",
             format!("These count the same thing, and now have the same keys: {}.", names(&self.group.members[1..]))),
            (!self.group.bystanders.is_empty() && !matches!(first.counted.what.kind, ExprKind::Literal(_)), "Other blocks still use count",
             format!("These count the same thing, and will shift when it changes: {}. Migrate them too.", names(&self.group.bystanders))),
            (!tables.is_empty(), "Positions are held",
             format!("What followed from a position is now looked up in {tables}. Add a line there when you add an entry to {list}.")),
            (!attempt.rewrite.paired.is_empty(), "Lists that run side by side",
             format!("zipmap pairs {list} with {}, and fails if their lengths differ. Edit them together.", some_of(&attempt.rewrite.paired))),
            (self.keys.shape == Shape::Numbers, "The keys are numbers",
             format!("Changing a number in {list} now replaces its object. A map from names to these numbers would not.")),
            (matches!(&self.keys.shape, Shape::Objects(_)), "The key is part of each entry",
             "Changing an attribute that the key is made from now replaces the object, unless a moved block follows it.".to_owned()),
            (is_numbered, "The keys are numbered names",
             "To take one instance out of the middle, add an if to the for expression.".to_owned()),
            (!is_numbered && !first.counted.is_collection, "The list now decides how many there are",
             format!("The block follows the length of {list}, and no longer {}.", self.code.text(first.counted.what.span))),
            (!is_numbered && attempt.matchings.iter().any(is_blind), "These instances cannot be told apart",
             "Nothing in the state says which entry each object was made for, so they are kept in order and the last ones go.".to_owned()),
            (self.has_no_state(), "There is no state",
             format!("The moves take it that {list} was last applied as it stands now.")),
            (self.is_callers_list, "The moves are in the root module",
             format!("The keys come from the caller, so any other configuration that calls {} needs moves of its own.", self.folder)),
        ];
        let notes = notes.into_iter().filter(|(applies, ..)| *applies);
        notes
            .map(|(_, summary, detail)| note(summary, detail))
            .chain(confirm::closing_notes(&attempt.planned))
            .collect()
    }
}
