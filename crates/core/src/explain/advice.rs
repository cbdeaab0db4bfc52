//! What to do about a plan's collateral and unexplained changes.

use super::Analysis;
use super::blame::Link;
use crate::identity::objects::Id;
use crate::identity::{Fate, Match};
use crate::report::Role;

const FOR_A_SHIFT: &str = "To stop the shift, first key the instances by name, with for_each and \
                           a moved block for each, and then make this edit.";
const FOR_A_RENAME: &str =
    "A moved block from each old address to its new one keeps those objects.";
const FOR_A_WRONG_MOVE: &str =
    "Correct the moves, so that each object goes to the address that asks for it.";
const FOR_A_NEW_TYPE: &str = "To change an object's type and keep it, forget the old address with \
                              a removed block that has destroy = false, and add an import block \
                              for the new one.";
const FOR_A_POSITION: &str =
    "To keep each object in its place, look its value up by name and not by position.";
const FOR_THE_UNEXPLAINED: &str = "Find the cause of each unexplained change first.";
const ALWAYS: &str = "Before you apply anything, confirm this with a real terraform plan.";

impl Analysis<'_> {
    pub fn advice(&self) -> String {
        let mut advice = Vec::new();
        for text in self.rows.iter().filter_map(|id| self.advice_for(*id)) {
            if !advice.contains(&text) {
                advice.push(text);
            }
        }
        advice.push(ALWAYS);
        advice.join(" ")
    }

    fn advice_for(&self, id: Id) -> Option<&'static str> {
        let pairing = &self.evidence.pairing;
        let series = pairing.shifted_in.get(&id).map(|at| &pairing.series[*at]);
        Some(match (self.blame.roles[id], pairing.fates[id]) {
            (Role::Unexplained, _) => FOR_THE_UNEXPLAINED,
            (Role::Collateral, Fate::Wanted(_, how)) => match how {
                // Under keys that are names, only a wrong move makes values slide.
                Match::Shifted if series.is_some_and(|it| !it.numbered) => FOR_A_WRONG_MOVE,
                Match::Shifted => FOR_A_SHIFT,
                Match::Misplaced => FOR_A_WRONG_MOVE,
                Match::Retyped => FOR_A_NEW_TYPE,
                _ => FOR_A_RENAME,
            },
            (Role::Collateral, _)
                if matches!(self.blame.links[id], Some(Link::Position { .. })) =>
            {
                FOR_A_POSITION
            }
            _ => return None,
        })
    }
}
