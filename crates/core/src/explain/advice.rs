//! Decides what the user should do about a plan's collateral and unexplained changes.

use super::Analysis;
use super::roles::Link;
use crate::identity::{Fate, Match};
use crate::objects::ChangeId;
use crate::report::Role;

#[derive(Clone, Copy, PartialEq)]
pub enum Advice {
    KeyByName,
    AddMovedBlocks,
    CorrectMoves,
    ForgetAndImport,
    LookUpByName,
    FindCause,
}

impl Analysis<'_> {
    /// Each piece of advice once, in the order of the rows that call for it.
    pub fn advice(&self) -> Vec<Advice> {
        let mut all = Vec::new();
        for advice in self.rows.iter().filter_map(|id| self.advice_for(*id)) {
            all.extend((!all.contains(&advice)).then_some(advice));
        }
        all
    }

    fn advice_for(&self, id: ChangeId) -> Option<Advice> {
        let pairing = &self.evidence.pairing;
        let series = pairing.shifted_in.get(&id).map(|at| &pairing.series[*at]);
        let link = &self.roles.links[id];
        Some(match (self.role(id), pairing.fates[id], link) {
            (Role::Unexplained, ..) => Advice::FindCause,
            (Role::Collateral, Fate::Wanted(_, how), _) => match how {
                // Where the keys are names, only a wrong move can shift values between them.
                Match::Shifted if series.is_some_and(|it| !it.numbered) => Advice::CorrectMoves,
                Match::Shifted => Advice::KeyByName,
                Match::Misplaced => Advice::CorrectMoves,
                Match::Retyped => Advice::ForgetAndImport,
                _ => Advice::AddMovedBlocks,
            },
            (Role::Collateral, _, Some(Link::Position { .. })) => Advice::LookUpByName,
            _ => return None,
        })
    }
}
