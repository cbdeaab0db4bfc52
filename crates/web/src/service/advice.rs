//! Answers questions about a plan's causes, and plans its repairs.

use super::{SceneFolder, Service, Traced, options, reply, snapshot};
use crate::advice::{Edit, Hunk, Imported, Offer, Question, Remedy, Source};
use crate::protocol::{Failure, Planned, Reads, Scene};
use planlab_core::{ChangedFile, Environment, Environments, Explanation, Repair};
use similar::ChangeTag;
use similar::algorithms::{Capture, Replace, myers};
use std::rc::Rc;
use std::sync::Arc;

/// Enough for both variants of a sample, so that a keystroke plans no baseline.
const REMEMBERED_BASELINES: usize = 2;
const CONTEXT_LINES: usize = 2;

impl Service {
    pub(super) fn advise(&mut self, question: &Question) -> Vec<u8> {
        match question {
            Question::Import(text) => reply(self.import(text)),
            Question::Why { source, row } => reply(self.explain(source, |it| it.why(*row))),
            Question::Markdown(scene) => {
                reply(self.explain(&Source::Scene(scene.clone()), |it| it.markdown()))
            }
            Question::Repair { scene, remedy } => reply(self.offer(scene, remedy)),
        }
    }

    pub(super) fn planned(&mut self, scene: &Scene) -> Result<Planned, Failure> {
        let is_unedited = scene.files == scene.applied && scene.flags.is_empty();
        if is_unedited && let Some(plan) = self.baseline(scene) {
            return Ok(describe(&plan, Some(&plan)));
        }
        let plan = self.plan(scene)?;
        Ok(describe(&plan, self.baseline(scene).as_deref()))
    }

    /// A plan of the files that were last applied, against which the edit is named.
    fn baseline(&mut self, scene: &Scene) -> Option<Rc<Traced>> {
        let is_known = |known: &Scene| {
            known.files == scene.applied
                && known.world == scene.world
                && known.inputs == scene.inputs
                && known.other_states == scene.other_states
        };
        if let Some((_, plan)) = self.baselines.iter().find(|(known, _)| is_known(known)) {
            return plan.clone();
        }
        let unedited = Scene {
            files: scene.applied.clone(),
            flags: Vec::new(),
            ..scene.clone()
        };
        let plan = self.plan(&unedited).ok().map(Rc::new);
        self.baselines.push_front((unedited, plan.clone()));
        self.baselines.truncate(REMEMBERED_BASELINES);
        plan
    }

    fn explain<T>(
        &mut self,
        source: &Source,
        read: impl Fn(&Explanation) -> T,
    ) -> Result<T, Failure> {
        Ok(match source {
            Source::Scene(scene) => {
                let plan = self.plan(scene)?;
                read(
                    &plan
                        .plan
                        .explain(self.baseline(scene).as_ref().map(|it| &it.plan)),
                )
            }
            Source::Imported(text) => read(&self.engine.read_plan(text.as_bytes())?.explain()),
        })
    }

    fn import(&self, text: &str) -> Result<Imported, Failure> {
        let plan = self.engine.read_plan(text.as_bytes())?;
        let explanation = plan.explain();
        Ok(Imported {
            plan: Arc::new(Planned {
                summary: plan.summary(),
                text: plan.text(),
                rows: plan.rows(),
                messages: Vec::new(),
                verdict: explanation.verdict(),
                marks: explanation.marks(),
                reach: explanation.reach(),
                reads: Reads::default(),
            }),
            moves: plan.moves(),
            advice: explanation.advice(),
            markdown: explanation.markdown(),
        })
    }

    /// Other workspaces whose states were brought are checked too, unless variable files are in
    /// use, since nothing says which of those are theirs.
    fn repair(&mut self, scene: &Scene, remedy: &Remedy) -> Result<Repair, Failure> {
        let (world, options) = (self.world(&scene.world)?, options(scene)?);
        let mut all = Environments::new(Environment::new("this workspace", world, options.clone()));
        let folder = SceneFolder::of(scene);
        let make = |all: &Environments| match remedy {
            Remedy::Migrate(address) => self.engine.migrate_in(&folder, all, address),
            Remedy::Moves => self.engine.moves_in(&folder, all),
            Remedy::Renumber => self.engine.renumber_in(&folder, all),
        };
        let alone = make(&all)?;
        let plain = alone.unchecked.iter().filter(|it| it.is_plain_workspace());
        let brought =
            plain.filter_map(|it| it.workspace.as_ref().zip(scene.other_states.get(&it.name)));
        let brought = Vec::from_iter(brought);
        if brought.is_empty() || !scene.inputs.variable_files.is_empty() {
            return Ok(alone);
        }
        for (workspace, state) in brought {
            let world = self.engine.read_world(Some(state), None)?;
            let options = options.clone().with_workspace(workspace);
            all = all.with(Environment::new(
                format!("the workspace {workspace}"),
                world,
                options,
            ));
        }
        Ok(make(&all)?)
    }

    fn offer(&mut self, scene: &Scene, remedy: &Remedy) -> Result<Option<Offer>, Failure> {
        let repair = self.repair(scene, remedy)?;
        let (mut world, options) = (self.world(&scene.world)?, options(scene)?);
        if repair.is_empty() {
            return Ok(None);
        }
        let mut repaired = scene.clone();
        for file in &repair.files {
            repaired.files.insert(file.path.clone(), file.after.clone());
        }
        let folder = SceneFolder::of(&repaired);
        for command in &repair.commands {
            let outcome = self.engine.run(&folder, &world, command)?;
            world = outcome.world.unwrap_or(world);
        }
        let after = Traced {
            plan: self.engine.plan(&folder, &world, &options)?,
            reads: folder.into_reads(),
        };
        Ok(Some(Offer {
            diffs: repair.files.iter().map(hunks).collect(),
            world: (!repair.commands.is_empty()).then(|| snapshot(&world)),
            before: self.planned(scene).ok().map(|plan| plan.verdict),
            after: describe(&after, self.baseline(scene).as_deref()),
            repair,
        }))
    }
}

fn describe(Traced { plan, reads }: &Traced, baseline: Option<&Traced>) -> Planned {
    let explanation = plan.explain(baseline.map(|it| &it.plan));
    Planned {
        summary: plan.summary(),
        text: plan.text(),
        rows: plan.rows(),
        messages: plan.warnings(),
        reads: reads.clone(),
        verdict: explanation.verdict(),
        marks: explanation.marks(),
        reach: explanation.reach(),
    }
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
