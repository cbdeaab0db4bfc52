//! The sentences for an object that another address now asks for.

use crate::explain::Analysis;
use crate::explain::trace::REPETITION;
use crate::explain::words::{code, sentence};
use crate::identity::objects::{Id, block};
use crate::identity::{Fate, Match, are_members_of_one_block};
use crate::report::Sentence;

impl Analysis<'_> {
    /// `subject` is the one of the two whose row is being explained.
    pub(super) fn new_address(&self, old: Id, new: Id, subject: Id) -> Vec<Sentence> {
        let objects = &self.evidence.objects;
        let (was, is) = (objects.address(old), objects.address(new));
        let same_block = block(was) == block(is);
        let mut chain = match are_members_of_one_block(objects, old, new) {
            true => self.edits(new, REPETITION),
            false => Vec::new(),
        };
        let (from, to) = (self.address(old), self.address(new));
        let is_retyped = was.resource.type_name != is.resource.type_name;
        let (text, place) = match &objects.changes[old].previous_address {
            Some(previous) if same_block => (
                format!(
                    "The object at {} is moved to {from}, but the configuration asks for it at \
                     {to}.",
                    code(previous)
                ),
                self.header(new),
            ),
            _ if self.evidence.wanted_at(old).is_none() => (
                format!("{from} is no longer in the configuration, and {to} is new."),
                self.header(new),
            ),
            _ if same_block => (
                format!("The keys changed: what was {from} is now {to}."),
                self.argument(new, REPETITION),
            ),
            _ => (
                format!(
                    "The {} changed: what was {from} is now {to}.",
                    if is_retyped { "type" } else { "address" }
                ),
                self.header(new),
            ),
        };
        chain.push(sentence(text, place));
        let action = match subject == old {
            true => format!("destroys {from}"),
            false => format!("creates {to} from nothing"),
        };
        let reason = match is_retyped {
            true => "To Terraform, an object of another type is another object",
            false => {
                "Terraform knows an object only by its address, and no moved block joins these two"
            }
        };
        chain.push(sentence(format!("{reason}, so it {action}."), None));
        chain
    }

    pub(super) fn is_misplaced(&self, object: Id) -> bool {
        matches!(
            self.evidence.pairing.fates[object],
            Fate::Wanted(_, Match::Misplaced)
        )
    }

    /// `place` asks for `object`, and one of the two is where a wrong move ended.
    pub(super) fn wrong_move(&self, object: Id, place: Id, subject: Id) -> Vec<Sentence> {
        let objects = &self.evidence.objects;
        let wrong = if objects.is_rewritten(object) {
            object
        } else {
            place
        };
        let name = self.name(wrong).unwrap_or_else(|| "the object".into());
        let start = match &objects.changes[wrong].previous_address {
            Some(previous) => format!("A move takes {name} from {} to", code(previous)),
            None => format!("The state has {name} at"),
        };
        let text = format!(
            "{start} {}, which asks for another object.",
            self.address(wrong)
        );
        let mut chain = vec![sentence(text, self.header(wrong))];
        if objects.is_rewritten(subject) {
            chain.extend(self.rewrite(subject, true));
        } else {
            let text = format!(
                "Nothing moves {} to {}, so {} {}.",
                self.object(object),
                self.address(place),
                self.address(subject),
                self.outcome(subject)
            );
            chain.push(sentence(text, self.header(subject)));
        }
        chain
    }
}
