//! The count of what a plan destroys, against what the edit asked for.

use super::Analysis;
use super::words::{list, plural, sentence};
use crate::identity::Fate;
use crate::identity::objects::Id;
use crate::plan::{PlanMode, Reason};
use crate::report::{Action, Assumption, AssumptionKind, Role, Sentence, Verdict};

const MOST_WARNINGS: usize = 3;

impl Analysis<'_> {
    pub fn verdict(&self) -> Verdict {
        let (objects, pairing) = (&self.evidence.objects, &self.evidence.pairing);
        let those = |keep: &dyn Fn(Id) -> bool| -> Vec<Id> {
            self.rows.iter().copied().filter(|id| keep(*id)).collect()
        };
        let destroyed =
            |role: Role| those(&|id| objects.action(id).destroys() && self.blame.roles[id] == role);
        let [named, consequences, lost] =
            [Role::Intended, Role::Consequence, Role::Collateral].map(destroyed);
        let rewritten = those(&|id| {
            objects.action(id) == Action::Update && self.blame.roles[id] == Role::Collateral
        })
        .len();
        let survivors = those(&|id| {
            pairing.fates[id] == Fate::Dropped
                && objects.action(id) == Action::Update
                && !pairing.leaders.contains_key(&id)
        });
        let indistinct = those(&|id| {
            pairing.fates[id] == Fate::Indistinct && self.blame.roles[id] == Role::Intended
        });
        let total = named.len() + consequences.len() + lost.len();
        let counted = |count: usize, one: &str, many: &str| {
            (count > 0).then(|| format!("{count} {}", plural(count, one, many)))
        };
        let addresses = |ids: &[Id]| list(ids.iter().map(|id| self.address(*id)));
        let suspects = Vec::from_iter(self.blame.suspects.iter().copied());
        let notes = [
            counted(
                lost.len(),
                "is collateral: the configuration still asks for it.",
                "are collateral: the configuration still asks for them.",
            ),
            counted(
                rewritten,
                "bystander is rewritten in place.",
                "bystanders are rewritten in place.",
            ),
            counted(
                consequences.len(),
                "is replaced because it depends on something that was meant to change.",
                "are replaced because they depend on something that was meant to change.",
            ),
            (!indistinct.is_empty()).then(|| {
                format!(
                    "Some instances cannot be told apart, so nothing says that {} {} you meant to \
                     remove.",
                    addresses(&indistinct),
                    plural(indistinct.len(), "is the one", "are the ones")
                )
            }),
            (!suspects.is_empty()).then(|| {
                format!(
                    "{} may be placed by position. A plan alone cannot tell; the configuration \
                     can.",
                    addresses(&suspects)
                )
            }),
            counted(
                survivors.len().saturating_sub(MOST_WARNINGS),
                "more that you removed survives.",
                "more that you removed survive.",
            ),
        ];
        let assumptions = self.assumptions();
        let is_partial = |it: &Assumption| it.kind == AssumptionKind::PartialPlan;
        Verdict {
            unexplained: those(&|id| self.blame.roles[id] == Role::Unexplained).len(),
            complete: !assumptions.iter().any(is_partial),
            is_sure: !assumptions.iter().any(|it| it.could_destroy),
            assumptions,
            headline: self.headline(total, &named, lost.len(), survivors.len()),
            destroyed: total,
            collateral: lost.len() + rewritten,
            warnings: survivors
                .iter()
                .take(MOST_WARNINGS)
                .map(|id| self.survival(*id))
                .collect(),
            notes: notes
                .into_iter()
                .flatten()
                .map(|text| sentence(text, None))
                .collect(),
        }
    }

    fn headline(&self, total: usize, named: &[Id], collateral: usize, survivors: usize) -> String {
        let count = format!("{total} {} destroyed", plural(total, "is", "are"));
        let is_no_edit = |id: &Id| {
            let change = &self.evidence.objects.changes[*id];
            change.deposed.is_some()
                || matches!(
                    change.reason,
                    Some(Reason::Tainted | Reason::ReplaceRequested)
                )
        };
        let suspects = named
            .iter()
            .filter(|id| self.blame.suspects.contains(id))
            .count();
        match named.len() {
            _ if total == 0 => "Nothing in this plan is destroyed.".into(),
            _ if self.evidence.changes.mode == PlanMode::Destroy => {
                format!("{count}: this is a plan to destroy.")
            }
            _ if collateral == 0 && suspects > 0 => {
                format!("{count}. {suspects} may be collateral.")
            }
            0 if survivors > 0 => format!(
                "{count}, and not the {} you removed.",
                plural(survivors, "one", "ones")
            ),
            0 if collateral > 0 => format!(
                "{count}. Your edit {}.",
                plural(total, "did not name it", "named none of them")
            ),
            _ if collateral == 0 && (named.is_empty() || named.iter().any(is_no_edit)) => {
                format!("{count}, with no sign of collateral.")
            }
            fewer if fewer < total => format!("{count}. Your edit named {fewer}."),
            _ if named.iter().all(|id| self.is_removed(*id)) => {
                format!("{count}: the {} you removed.", plural(total, "one", "ones"))
            }
            _ if named
                .iter()
                .all(|id| self.evidence.objects.action(*id).is_replace()) =>
            {
                format!(
                    "{count} and built again: the {} whose settings changed.",
                    plural(total, "one", "ones")
                )
            }
            _ => format!("{count}, with no sign of collateral."),
        }
    }

    fn survival(&self, id: Id) -> Sentence {
        let settings = match self.evidence.arrivals.get(&id) {
            Some(other) => format!("the settings of {}", self.object(*other)),
            None => "other settings".into(),
        };
        sentence(
            format!(
                "You removed {}, but it survives: {} keeps that object, with whatever is on it, \
                 and gives it {settings}.",
                self.object(id),
                self.address(id)
            ),
            None,
        )
    }
}
