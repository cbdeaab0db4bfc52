//! Sums up a whole plan: what it destroys, how that compares with what the edit asked for, and how
//! far the result can be trusted.

use super::Analysis;
use crate::identity::{Fate, Match};
use crate::objects::ChangeId;
use crate::plan::{Assumed, Assumption, Gap, PlanMode};
use crate::report::{Action, Role};

#[derive(Default)]
pub struct Assessment<'a> {
    /// Why the plan does not cover the whole configuration.
    pub gap: Option<Gap>,
    /// The plan's assumptions, less those that the applied configuration confirms.
    pub assumptions: Vec<&'a Assumption>,
    /// Includes replacements.
    pub destroyed: Counts,
    pub updated: Counts,
    /// None if nothing is destroyed.
    pub judgement: Option<Judgement>,
    /// The objects that the edit removed, and that the plan only updates.
    pub survivors: Vec<ChangeId>,
    /// The objects that are likely, and not certain, to be wanted at another address.
    pub likely_wanted: Vec<ChangeId>,
    /// The objects that are destroyed while identical ones stay.
    pub indistinct: Vec<ChangeId>,
    pub may_read_position: Vec<ChangeId>,
    /// The objects that are forgotten while a new one takes their address.
    pub superseded: Vec<ChangeId>,
}

/// How many objects have each role.
#[derive(Default)]
pub struct Counts {
    pub total: usize,
    pub intended: usize,
    pub consequences: usize,
    pub collateral: usize,
    pub unexplained: usize,
}

/// How the destroyed objects compare with what the edit asked for.
#[derive(Clone, Copy)]
pub enum Judgement {
    DestroyMode,
    /// This many may read a position, which a plan file alone cannot show.
    MayBeCollateral(usize),
    AllUnexplained,
    SomeUnexplained,
    /// Others are destroyed, while the removed objects survive.
    WrongObjects,
    NoneIntended,
    SomeIntended,
    AllRemoved,
    AllReplaced,
    NoCollateral,
}

impl Counts {
    fn add(&mut self, role: Role) {
        self.total += 1;
        match role {
            Role::Intended => self.intended += 1,
            Role::Consequence => self.consequences += 1,
            Role::Collateral => self.collateral += 1,
            Role::Unexplained => self.unexplained += 1,
            Role::Untouched => {}
        }
    }
}

impl<'a> Analysis<'a> {
    pub fn assessment(&self) -> Assessment<'a> {
        let (evidence, mut found) = (&self.evidence, Assessment::default());
        for assumption in &evidence.changes.assumptions {
            let mut decided = assumption.decided.iter();
            match assumption.assumed {
                // A default that fitted the state before the edit was not overridden.
                Assumed::VariableDefault(_)
                    if decided.all(|it| evidence.up_to_date.contains(it)) =>
                {
                    continue;
                }
                Assumed::Partial(gap) => found.gap = found.gap.or(Some(gap)),
                _ => {}
            }
            found.assumptions.push(assumption);
        }
        for &id in &self.rows {
            let (action, role) = (evidence.objects.action(id), self.role(id));
            match action {
                Action::Update => found.updated.add(role),
                Action::CreateThenForget => found.superseded.push(id),
                _ if action.destroys() => found.destroyed.add(role),
                _ => {}
            }
            let follows_another = evidence.pairing.leaders.contains_key(&id);
            match evidence.fate(id) {
                Fate::Dropped if action == Action::Update && !follows_another => {
                    found.survivors.push(id)
                }
                Fate::Indistinct if role == Role::Intended => found.indistinct.push(id),
                Fate::Wanted(_, Match::Edited) => found.likely_wanted.push(id),
                _ => {}
            }
        }
        found
            .may_read_position
            .extend(&self.roles.may_read_position);
        found.judgement = (found.destroyed.total > 0).then(|| self.judgement(&found));
        found
    }

    fn judgement(&self, found: &Assessment) -> Judgement {
        let (objects, counts) = (&self.evidence.objects, &found.destroyed);
        let is_destroyed = |id: &ChangeId| objects.action(*id).destroys();
        let destroyed = self.rows.iter().copied().filter(is_destroyed);
        let intended = || {
            destroyed
                .clone()
                .filter(|id| self.role(*id) == Role::Intended)
        };
        let needs_no_edit = |id: ChangeId| {
            objects.changes[id].deposed.is_some() || objects.is_replaced_on_request(id)
        };
        let positional = found.may_read_position.iter().copied();
        let (positional, is_clean) = (
            positional.filter(is_destroyed).count(),
            counts.collateral == 0,
        );
        match counts.intended {
            _ if self.evidence.changes.mode == PlanMode::Destroy => Judgement::DestroyMode,
            _ if is_clean && positional > 0 => Judgement::MayBeCollateral(positional),
            _ if counts.unexplained == counts.total => Judgement::AllUnexplained,
            _ if counts.unexplained > 0 => Judgement::SomeUnexplained,
            0 if !found.survivors.is_empty() => Judgement::WrongObjects,
            0 if is_clean => Judgement::NoCollateral,
            0 => Judgement::NoneIntended,
            _ if is_clean && intended().any(needs_no_edit) => Judgement::NoCollateral,
            fewer if fewer < counts.total => Judgement::SomeIntended,
            _ if intended().all(|id| self.is_removed(id)) => Judgement::AllRemoved,
            _ if intended().all(|id| objects.action(id).is_replace()) => Judgement::AllReplaced,
            _ => Judgement::NoCollateral,
        }
    }
}
