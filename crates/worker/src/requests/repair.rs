//! The request for a repair, which the reader looks over before accepting it.

use super::plan::report;
use crate::folder::InputFolder;
use crate::service::{PlanWithReads, snapshot};
use crate::{Request, Service};
use planlab_core::{ChangedFile, Environment, Environments, Repair, Verdict};
use planlab_workbench::{Failure, PlanInput, PlanReport, RepairKind, Snapshot};
use serde::{Deserialize, Serialize};
use similar::ChangeTag;
use similar::algorithms::{Capture, Replace, myers};
use std::sync::Arc;

const CONTEXT_LINES: usize = 2;

/// A repair, with the plan that it leads to.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RepairPreview {
    pub repair: Repair,
    /// One for each of the repair's files.
    pub diffs: Vec<Vec<Hunk>>,
    /// The world after the repair's commands, if it has any.
    pub world: Option<Arc<Snapshot>>,
    /// None if there is no plan without the repair.
    pub before: Option<Verdict>,
    pub after: PlanReport,
}

/// Neighbouring lines of a diff.
pub type Hunk = Vec<(Edit, String)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edit {
    Kept,
    Removed,
    Added,
}

/// Works out one kind of repair. The answer is none if there is nothing to repair in that way.
#[derive(Serialize, Deserialize)]
pub struct PreviewRepair {
    pub input: PlanInput,
    pub kind: RepairKind,
}

impl Request for PreviewRepair {
    type Answer = Option<Arc<RepairPreview>>;

    fn answer(self, service: &mut Service) -> Result<Self::Answer, Failure> {
        let input = &self.input;
        let repair = find_repair(service, input, &self.kind)?;
        if repair.is_empty() {
            return Ok(None);
        }
        let mut repaired = input.clone();
        for file in &repair.files {
            repaired.files.insert(file.path.clone(), file.after.clone());
        }
        let (folder, mut world) = (InputFolder::of(&repaired), service.world(&input.world)?);
        for command in &repair.commands {
            let outcome = service.engine.run(&folder, &world, command)?;
            world = outcome.world.unwrap_or(world);
        }
        let after = PlanWithReads {
            plan: service.engine.plan(&folder, &world, &input.all_options())?,
            reads: folder.into_reads(),
        };
        let before = service.plan(input).ok();
        Ok(Some(Arc::new(RepairPreview {
            diffs: repair.files.iter().map(hunks).collect(),
            world: (!repair.commands.is_empty()).then(|| snapshot(&world)),
            before: before.map(|it| service.explain(input, &it.plan, |it| it.verdict())),
            after: report(service, input, &after),
            repair,
        })))
    }
}

/// Other workspaces whose states were brought are checked too, unless variable files are in
/// use, since nothing says which of those are theirs.
fn find_repair(
    service: &mut Service,
    input: &PlanInput,
    kind: &RepairKind,
) -> Result<Repair, Failure> {
    let (world, options) = (service.world(&input.world)?, input.all_options());
    let mut all = Environments::new(Environment::new("this workspace", world, options.clone()));
    let folder = InputFolder::of(input);
    let make = |all: &Environments| match kind {
        RepairKind::Migrate(address) => service.engine.migrate_in(&folder, all, address),
        RepairKind::Moves => service.engine.moves_in(&folder, all),
        RepairKind::Renumber => service.engine.renumber_in(&folder, all),
    };
    let alone = make(&all)?;
    let plain = alone.unchecked.iter().filter(|it| it.is_plain_workspace());
    let brought =
        plain.filter_map(|it| it.workspace.as_ref().zip(input.other_states.get(&it.name)));
    let brought = Vec::from_iter(brought);
    if brought.is_empty() || !input.inputs.variable_files.is_empty() {
        return Ok(alone);
    }
    for (workspace, state) in brought {
        let world = service.engine.read_world(Some(state), None)?;
        let options = options.clone().with_workspace(workspace);
        all = all.with(Environment::new(
            format!("the workspace {workspace}"),
            world,
            options,
        ));
    }
    Ok(make(&all)?)
}

fn hunks(file: &ChangedFile) -> Vec<Hunk> {
    let before = file.before.as_deref().unwrap_or_default();
    let [old, new] = [before, &file.after].map(|text| Vec::from_iter(text.lines()));
    // `TextDiff` would bring every one of the library's algorithms into the worker.
    let mut edits = Replace::new(Capture::new());
    let Ok(()) = myers::diff_deadline_raw(&mut edits, &old, 0..old.len(), &new, 0..new.len(), None);
    let groups = edits.into_inner().into_grouped_ops(CONTEXT_LINES);
    let hunks = groups.iter().map(|group| {
        let changes = group.iter().flat_map(|op| op.iter_changes(&old, &new));
        let lines = changes.map(|change| {
            let kind = match change.tag() {
                ChangeTag::Delete => Edit::Removed,
                ChangeTag::Insert => Edit::Added,
                ChangeTag::Equal => Edit::Kept,
            };
            (kind, change.value().trim_end().to_owned())
        });
        lines.collect()
    });
    hunks.collect()
}
