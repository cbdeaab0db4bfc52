//! The count of what a plan destroys, against what the edit asked for, and how far it can be trusted.

use super::Analysis;
use super::assumptions::wording;
use super::words::{list, plural, sentence};
use crate::identity::objects::Id;
use crate::identity::{Fate, Match};
use crate::plan::{Assumed, Gap, PlanMode, Reason};
use crate::report::{Action, Role, Sentence, Verdict};

const MOST_WARNINGS: usize = 3;

/// The objects that a plan destroys, by role.
struct Destroyed {
    named: Vec<Id>,
    consequences: usize,
    collateral: usize,
    unexplained: usize,
}

impl Destroyed {
    fn total(&self) -> usize {
        self.named.len() + self.consequences + self.collateral + self.unexplained
    }
}

impl Analysis<'_> {
    fn those(&self, keep: impl Fn(Id) -> bool) -> Vec<Id> {
        self.rows.iter().copied().filter(|id| keep(*id)).collect()
    }

    fn with(&self, role: Role, action: fn(Action) -> bool) -> Vec<Id> {
        self.those(|id| action(self.evidence.objects.action(id)) && self.blame.roles[id] == role)
    }

    fn destroyed(&self) -> Destroyed {
        let with = |role| self.with(role, Action::destroys);
        Destroyed {
            named: with(Role::Intended),
            consequences: with(Role::Consequence).len(),
            collateral: with(Role::Collateral).len(),
            unexplained: with(Role::Unexplained).len(),
        }
    }

    /// The objects that the edit removed, and that the plan only rewrites.
    fn survivors(&self) -> Vec<Id> {
        let (objects, pairing) = (&self.evidence.objects, &self.evidence.pairing);
        self.those(|id| {
            pairing.fates[id] == Fate::Dropped
                && objects.action(id) == Action::Update
                && !pairing.leaders.contains_key(&id)
        })
    }

    pub fn verdict(&self) -> Verdict {
        let (destroyed, survivors) = (self.destroyed(), self.survivors());
        let rewritten = |role| self.with(role, |action| action == Action::Update).len();
        let unexplained = destroyed.unexplained + rewritten(Role::Unexplained);
        let assumptions = self.assumptions();
        let mut notes = self.notes(
            &destroyed,
            rewritten(Role::Collateral),
            rewritten(Role::Unexplained),
        );
        notes.extend(counted(
            survivors.len().saturating_sub(MOST_WARNINGS),
            "more that you removed survives.",
            "more that you removed survive.",
        ));
        Verdict {
            headline: self.headline().text,
            destroyed: destroyed.total(),
            collateral: destroyed.collateral + rewritten(Role::Collateral),
            warnings: survivors
                .iter()
                .take(MOST_WARNINGS)
                .map(|id| self.survival(*id))
                .collect(),
            notes: notes.into_iter().map(|text| sentence(text, None)).collect(),
            complete: self.gap().is_none(),
            is_sure: unexplained == 0 && !assumptions.iter().any(|it| it.could_destroy),
            unexplained,
            assumptions,
        }
    }

    fn notes(
        &self,
        destroyed: &Destroyed,
        bystanders: usize,
        unexplained_updates: usize,
    ) -> Vec<String> {
        let (objects, fates) = (&self.evidence.objects, &self.evidence.pairing.fates);
        let about = |ids: Vec<Id>, text: &dyn Fn(String, usize) -> String| {
            (!ids.is_empty()).then(|| text(list(ids.iter().map(|id| self.address(*id))), ids.len()))
        };
        let indistinct = self
            .those(|id| fates[id] == Fate::Indistinct && self.blame.roles[id] == Role::Intended);
        let likely = self.those(|id| matches!(fates[id], Fate::Wanted(_, Match::Edited)));
        let notes = [
            counted(
                destroyed.collateral,
                "is collateral: the configuration still asks for it.",
                "are collateral: the configuration still asks for them.",
            ),
            about(likely, &|names, count| {
                format!(
                    "For {names} that is likely but not certain, since the new {} not exactly alike.",
                    plural(count, "object is", "objects are")
                )
            }),
            counted(
                bystanders,
                "bystander is rewritten in place.",
                "bystanders are rewritten in place.",
            ),
            counted(
                // The headline has said so if they all are.
                Some(destroyed.unexplained)
                    .filter(|it| *it < destroyed.total())
                    .unwrap_or(0),
                "is unexplained: nothing shows that you asked for that.",
                "are unexplained: nothing shows that you asked for that.",
            ),
            counted(
                unexplained_updates,
                "update in place is unexplained.",
                "updates in place are unexplained.",
            ),
            counted(
                destroyed.consequences,
                "is replaced because it depends on something that was meant to change.",
                "are replaced because they depend on something that was meant to change.",
            ),
            about(indistinct, &|names, count| {
                format!(
                    "Some instances cannot be told apart, so nothing says that {names} {} you meant to remove.",
                    plural(count, "is the one", "are the ones")
                )
            }),
            about(
                self.blame.suspects.iter().copied().collect(),
                &|names, _| {
                    format!(
                        "{names} may be placed by position. A plan alone cannot tell; the configuration can."
                    )
                },
            ),
            about(
                self.those(|id| objects.action(id) == Action::CreateThenForget),
                &|names, count| {
                    format!(
                        "A new object takes the place of {names}. The old {} not destroyed, and no longer managed.",
                        plural(count, "one is", "ones are")
                    )
                },
            ),
        ];
        notes.into_iter().flatten().collect()
    }

    fn gap(&self) -> Option<Gap> {
        self.evidence
            .changes
            .assumptions
            .iter()
            .find_map(|it| match it.assumed {
                Assumed::Partial(gap) => Some(gap),
                _ => None,
            })
    }

    /// A gap in the plan is said first. An assumption that could hide a destruction takes the place
    /// of an all-clear, and follows any other count.
    pub(super) fn headline(&self) -> Sentence {
        let (destroyed, survivors) = (&self.destroyed(), self.survivors().len());
        let assumptions = self.open_assumptions();
        let weighty =
            assumptions.filter(|it| it.could_destroy && !matches!(it.assumed, Assumed::Partial(_)));
        let subjects = Vec::from_iter(weighty.map(|it| wording(&it.assumed).subject));
        let subjects = match &subjects[..] {
            [] => None,
            [only] => Some(only.clone()),
            [first, second] => Some(format!("{first}, and on {second}")),
            [first, rest @ ..] => Some(format!("{first}, and on {} other assumptions", rest.len())),
        };
        let count = (destroyed.total() > 0).then(|| self.count(destroyed, survivors));
        let text = match (self.gap(), count, subjects) {
            (Some(Gap::RefreshOnly), ..) => about_gap(Gap::RefreshOnly).into(),
            (Some(gap), None, _) => format!(
                "{} It cannot show what a whole plan would destroy.",
                about_gap(gap)
            ),
            (Some(gap), Some(count), _) => format!("{} In this part, {count}", about_gap(gap)),
            (None, None, None) => "Nothing in this plan is destroyed.".into(),
            (None, None, Some(subjects)) => {
                format!("Whether anything is destroyed depends on {subjects}.")
            }
            (None, Some(count), None) => count,
            (None, Some(count), Some(subjects)) => format!("{count} That depends on {subjects}."),
        };
        sentence(text, None)
    }

    fn count(&self, destroyed: &Destroyed, survivors: usize) -> String {
        let (total, named, collateral) =
            (destroyed.total(), &destroyed.named, destroyed.collateral);
        let count = format!("{total} {} destroyed", plural(total, "is", "are"));
        let objects = &self.evidence.objects;
        let is_no_edit = |id: &Id| {
            let change = &objects.changes[*id];
            change.deposed.is_some()
                || matches!(
                    change.reason,
                    Some(Reason::Tainted | Reason::ReplaceRequested)
                )
        };
        let suspects = self
            .blame
            .suspects
            .iter()
            .filter(|id| objects.action(**id).destroys())
            .count();
        match named.len() {
            _ if self.evidence.changes.mode == PlanMode::Destroy => format!(
                "{count}: this is a -destroy plan, which also destroys what the configuration still declares."
            ),
            _ if collateral == 0 && suspects > 0 => {
                format!("{count}. {suspects} may be collateral.")
            }
            _ if destroyed.unexplained == total => {
                format!("{count}, and nothing shows that you meant it.")
            }
            _ if destroyed.unexplained > 0 => format!(
                "{count}. For {}, nothing shows that you meant it.",
                destroyed.unexplained + collateral
            ),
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
            _ if named.iter().all(|id| objects.action(*id).is_replace()) => format!(
                "{count} and built again: the {} whose settings changed.",
                plural(total, "one", "ones")
            ),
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

fn counted(count: usize, one: &str, many: &str) -> Option<String> {
    (count > 0).then(|| format!("{count} {}", plural(count, one, many)))
}

fn about_gap(gap: Gap) -> &'static str {
    match gap {
        Gap::Failed => "This plan failed, and is incomplete.",
        Gap::Targeted => "This plan is targeted, and covers only part of the configuration.",
        Gap::Deferred => "This plan is incomplete: some changes are deferred.",
        Gap::RefreshOnly => "This is a refresh-only plan, which changes only the state.",
        Gap::CutDown => "This plan is incomplete: it has no list of changes.",
    }
}
