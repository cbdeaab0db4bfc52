//! The kinds of repair, and which of them are worth asking the worker for.

use crate::{PlanReport, Snapshot};
use planlab_core::{Action, Message, Repair, Role};
use serde::{Deserialize, Serialize};

/// The most `state mv` commands that we offer. Checking each one costs a pass over the state.
const MOST_RENUMBERED: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RepairKind {
    /// Rewrites the block or module call at this address from `count` to `for_each`.
    Migrate(String),
    /// Writes `moved` blocks.
    Moves,
    /// Runs `state mv` commands.
    Renumber,
}

/// What the timeline calls each accepted repair.
const DONE: [&str; 3] = [
    "Migrated to for_each",
    "Wrote the moved blocks",
    "Renumbered the state",
];

impl RepairKind {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Migrate(_) => "Migrate to for_each",
            Self::Moves => "Write the moved blocks",
            Self::Renumber => "Renumber the state",
        }
    }

    pub fn refusal_name(&self) -> &'static str {
        match self {
            Self::Migrate(_) => "Why not migrate?",
            Self::Moves => "Why no moved blocks?",
            Self::Renumber => "Why not renumber?",
        }
    }

    pub fn purpose(&self) -> &'static str {
        match self {
            Self::Migrate(_) => {
                "Each instance gets a name in place of its position, and a moved block takes \
                 its object there."
            }
            Self::Moves => "Each block tells Terraform that an object has a new address.",
            Self::Renumber => {
                "A moved block cannot renumber a count, but these commands can. \
                 Here they run on the simulated state."
            }
        }
    }

    pub fn done(&self) -> &'static str {
        match self {
            Self::Migrate(_) => DONE[0],
            Self::Moves => DONE[1],
            Self::Renumber => DONE[2],
        }
    }
}

/// What the reader takes on by accepting a repair.
#[derive(Debug, PartialEq, Eq)]
pub enum Acceptance {
    Safe,
    /// Nothing changes until the reader uncomments a block.
    CommentsOnly,
    /// The reader vouches for the environments that were not checked.
    Unchecked,
}

/// None if its files would destroy objects as they stand.
pub fn acceptance(repair: &Repair) -> Option<Acceptance> {
    match &repair.refusal {
        Some(_) if repair.undecided > 0 => None,
        Some(_) => Some(Acceptance::Unchecked),
        None if repair.has_effect() => Some(Acceptance::Safe),
        None => Some(Acceptance::CommentsOnly),
    }
}

/// Whether a moment of the timeline is an accepted repair.
pub fn is_repair(label: &str) -> bool {
    DONE.contains(&label)
}

/// The repairs that might help a plan. A selected row that is counted can be migrated even while
/// nothing is wrong, which is the time to do it.
pub fn repairs_for_plan(plan: &PlanReport, selected: Option<&str>) -> Vec<RepairKind> {
    let marked = || plan.rows.iter().zip(&plan.marks);
    let displaced = || {
        marked().filter_map(|(row, mark)| {
            let target = plan.rows.get(mark.wanted_at?)?;
            let is_shift = is_counted(&row.address)
                && without_indexes(&row.address) == without_indexes(&target.address);
            (mark.role == Role::Collateral).then_some((row.address.as_str(), is_shift))
        })
    };
    let shifted = displaced().find_map(|(address, is_shift)| is_shift.then_some(address));
    let is_still_counted = |address: &&str| {
        let block = without_indexes(address);
        let mut wanted = plan.rows.iter().filter(|row| row.action != Action::Delete);
        is_counted(address) && wanted.any(|row| without_indexes(&row.address) == block)
    };
    // A row that only suffers from another block's shift is not helped by migrating its own.
    let is_cause = |address: &&str| {
        let block = without_indexes(address);
        shifted.is_none()
            || displaced().any(|(other, is_shift)| is_shift && without_indexes(other) == block)
    };
    let migrated = (selected.filter(is_still_counted).filter(is_cause)).or(shifted);
    // A key that is renamed along with its object's settings is not collateral, and can still move.
    let does = |action: Action| plan.rows.iter().any(|row| row.action == action);
    let may_move =
        displaced().any(|(_, is_shift)| !is_shift) || does(Action::Delete) && does(Action::Create);
    [
        migrated.map(|address| RepairKind::Migrate(without_indexes(address))),
        may_move.then_some(RepairKind::Moves),
        (shifted.is_some() && displaced().count() <= MOST_RENUMBERED)
            .then_some(RepairKind::Renumber),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// The repairs that might help where `prevent_destroy` allows no plan.
pub fn repairs_for_refusal(errors: &[Message], world: &Snapshot) -> Vec<RepairKind> {
    let is_protection = |error: &&Message| error.summary == "Instance cannot be destroyed";
    let Some(error) = errors.iter().find(is_protection) else {
        return Vec::new();
    };
    let addresses = world.state_objects.iter().flat_map(|it| &it.address);
    let protected = addresses.filter(|address| error.detail.contains(*address));
    match protected.max_by_key(|address| address.len()) {
        Some(address) if is_counted(address) => vec![
            RepairKind::Migrate(without_indexes(address)),
            RepairKind::Moves,
            RepairKind::Renumber,
        ],
        _ => vec![RepairKind::Moves],
    }
}

fn is_counted(address: &str) -> bool {
    without_indexes(address) != address
}

/// The address without its numeric keys: `module.a[0].t.b[1]` gives `module.a.t.b`.
fn without_indexes(address: &str) -> String {
    let mut pieces = address.split('[');
    let mut block = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once(']') {
            Some((index, rest)) if index.parse::<usize>().is_ok() => block.push_str(rest),
            _ => block.extend(["[", piece]),
        }
    }
    block
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::planned;

    #[test]
    fn a_shift_is_migrated_or_renumbered() {
        let plan = planned(&[
            ("module.a[0].t.b", "Update", None),
            ("module.a[1].t.b", "Delete", Some(0)),
        ]);
        let migrate = RepairKind::Migrate("module.a.t.b".into());
        assert_eq!(
            repairs_for_plan(&plan, None),
            [migrate, RepairKind::Renumber]
        );
    }

    #[test]
    fn a_refused_repair_is_never_accepted_as_safe() {
        let mut repair = Repair::default();
        repair.moved_blocks = "moved {}".into();
        assert_eq!(acceptance(&repair), Some(Acceptance::Safe));
        repair.refusal = Some(Message::error("Not checked", ""));
        assert_eq!(acceptance(&repair), Some(Acceptance::Unchecked));
        (repair.moved_blocks, repair.undecided) = ("# moved {}".into(), 1);
        assert_eq!(acceptance(&repair), None);
        repair.refusal = None;
        assert_eq!(acceptance(&repair), Some(Acceptance::CommentsOnly));
    }

    #[test]
    fn a_long_shift_is_only_migrated() {
        let addresses = Vec::from_iter((0..300).map(|index| format!("t.a[{index}]")));
        let rows = addresses.iter().zip(0usize..);
        let rows = rows.map(|(address, index)| (&**address, "Update", index.checked_sub(1)));
        let plan = planned(&Vec::from_iter(rows));
        assert_eq!(
            repairs_for_plan(&plan, None),
            [RepairKind::Migrate("t.a".into())]
        );
    }

    #[test]
    fn selecting_a_dependant_still_migrates_the_block_that_shifted() {
        let plan = planned(&[
            ("t.a[0]", "Update", None),
            ("t.a[1]", "Delete", Some(0)),
            ("t.b[0]", "DeleteThenCreate", None),
        ]);
        let migrate = RepairKind::Migrate("t.a".into());
        assert_eq!(repairs_for_plan(&plan, Some("t.b[0]"))[0], migrate);
    }

    #[test]
    fn a_block_that_has_left_count_only_moves() {
        let plan = planned(&[
            ("t.b[0]", "Delete", Some(1)),
            ("t.b[\"x\"]", "Create", None),
        ]);
        assert_eq!(repairs_for_plan(&plan, Some("t.b[0]")), [RepairKind::Moves]);
    }

    #[test]
    fn a_quiet_plan_is_migrated_only_for_a_selected_counted_row() {
        let plan = planned(&[("t.a", "NoOp", None), ("t.b[0]", "NoOp", None)]);
        assert_eq!(repairs_for_plan(&plan, None), []);
        assert_eq!(repairs_for_plan(&plan, Some("t.a")), []);
        assert_eq!(
            repairs_for_plan(&plan, Some("t.b[0]")),
            [RepairKind::Migrate("t.b".into())]
        );
    }
}
