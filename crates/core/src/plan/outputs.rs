//! The root module's outputs, against those in the state.

use super::frames::{Frames, ROOT_FRAME};
use super::targets::Targets;
use super::{OutputChange, PlanMode, Program};
use crate::report::Action;
use crate::state::State;
use crate::value::{Name, Value};
use std::collections::BTreeSet;

pub fn changes(
    program: &Program,
    state: &State,
    frames: &Frames,
    targets: &Targets,
) -> Vec<OutputChange> {
    let evaluated = &frames.all[ROOT_FRAME].outputs;
    let is_destroy = program.options.mode == PlanMode::Destroy;
    let change = |name: &Name| {
        let declared = program.config.root().outputs.contains_key(name);
        let before = state.outputs.get(name).cloned();
        let after = evaluated
            .get(name)
            .map(|value| value.unmarked_deep().marked(value.has_sensitive()));
        let action = match (&before, &after) {
            (_, None) if declared || !targets.is_everything() => return None,
            (None, _) if is_destroy => return None,
            (Some(_), _) if is_destroy || after.is_none() => Action::Delete,
            (None, Some(after)) if after.is_null() => Action::NoOp,
            (Some(before), Some(after))
                if before == after && before.is_sensitive() == after.is_sensitive() =>
            {
                Action::NoOp
            }
            (None, _) => Action::Create,
            (Some(_), _) => Action::Update,
        };
        Some(OutputChange {
            name: name.clone(),
            action,
            before: before.unwrap_or(Value::NULL),
            after: after.filter(|_| !is_destroy).unwrap_or(Value::NULL),
        })
    };
    evaluated
        .keys()
        .chain(state.outputs.keys())
        .collect::<BTreeSet<_>>()
        .into_iter()
        .filter_map(change)
        .collect()
}

/// A state keeps no output that is null or not known.
pub fn store(changes: &[OutputChange], state: &mut State) {
    for OutputChange { name, after, .. } in changes {
        if after.is_null() || !after.is_wholly_known() {
            state.outputs.remove(name);
        } else {
            state.outputs.insert(name.clone(), after.clone());
        }
    }
}
