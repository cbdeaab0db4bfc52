//! Answers the page's requests with the planner. Only the worker links this.

mod advice;
mod console;
mod folder;
mod own;
mod rehearsal;

use crate::link;
use crate::protocol::{
    Change, Failure, Reads, Request, SavedWorld, Scene, Snapshot, Staged, StagedStep, encode,
};
use folder::SceneFolder;
use planlab_core::{Catalog, CloudEdit, Engine, Plan, PlanOptions, Setup, World};
use planlab_lesson::Variant;
use serde::Serialize;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

/// Enough for both variants of a sample, so that a keystroke reads no state file.
const REMEMBERED_WORLDS: usize = 4;

/// An apply with one of these leaves part of the configuration unapplied.
const PARTIAL_FLAGS: [&str; 3] = ["-refresh-only", "-destroy", "-target"];

pub struct Service {
    engine: Engine,
    worlds: VecDeque<(Arc<SavedWorld>, World)>,
    baselines: VecDeque<(Scene, Option<Rc<Traced>>)>,
}

/// A plan, with what it read.
struct Traced {
    plan: Plan,
    reads: Reads,
}

fn reply<T: Serialize>(result: Result<T, Failure>) -> Vec<u8> {
    encode(&result)
}

impl Service {
    pub fn new(catalog: impl Catalog + 'static) -> Self {
        Self {
            engine: Engine::new(catalog),
            worlds: VecDeque::new(),
            baselines: VecDeque::new(),
        }
    }

    /// Worlds that were read before the catalog grew may have been read without their schemas.
    pub fn forget_worlds(&mut self) {
        self.worlds.clear();
        self.baselines.clear();
    }

    pub fn answer(&mut self, request: &Request) -> Vec<u8> {
        match request {
            Request::Stage(variant) => self.answer_stage(variant),
            Request::Plan(scene) => self.answer_plan(scene),
            Request::Advise(question) => self.advise(question),
            Request::Compare { scene, address } => {
                reply(self.plan(scene).map(|it| it.plan.compare(address)))
            }
            Request::Apply(scene) => reply(self.apply(scene)),
            Request::Run { scene, line } => reply(self.run(scene, line)),
            Request::EditCloud { scene, edit } => reply(self.edit_cloud(scene, edit)),
            Request::ReadSetup(scene) => reply(Ok(Setup::of(&SceneFolder::of(scene)))),
            Request::ReadState(text) => reply(self.read_state(text)),
            Request::ListWorld(saved) => {
                reply(self.world(saved).map(|world| list(saved.clone(), &world)))
            }
            Request::WriteLink(draft) => {
                reply(link::write(draft).map_err(|_| Failure::Trouble(link::cannot_write())))
            }
            Request::ReadLink(fragment) => {
                reply(link::read(fragment).map_err(|it| Failure::Trouble(link::cannot_read(it))))
            }
            Request::Rewrite(scene) => reply(
                self.world(&scene.world)
                    .and_then(|world| own::rewrite(&self.engine, scene, &world)),
            ),
            Request::Rehearse => reply(self.rehearse()),
            Request::Attribute {
                resource_type,
                attribute,
            } => reply(Ok(self.engine.attribute(resource_type, attribute))),
        }
    }

    pub fn answer_stage(&self, variant: &Variant) -> Vec<u8> {
        reply(self.stage(variant))
    }

    pub fn answer_plan(&mut self, scene: &Scene) -> Vec<u8> {
        reply(self.planned(scene))
    }

    fn stage(&self, variant: &Variant) -> Result<Staged, Failure> {
        let stage = variant.stage(&self.engine).map_err(Failure::Trouble)?;
        let mut earlier: Vec<StagedStep> = stage
            .history
            .into_iter()
            .map(|(label, world, applied)| StagedStep {
                label,
                world: snapshot(&world),
                applied,
            })
            .collect();
        let last = earlier.pop().unwrap_or_else(|| StagedStep {
            label: "Nothing exists".to_owned(),
            world: snapshot(&stage.world),
            applied: variant.applied.clone(),
        });
        Ok(Staged {
            earlier,
            last,
            ids: stage.ids,
        })
    }

    fn plan(&mut self, scene: &Scene) -> Result<Traced, Failure> {
        let (folder, world) = (SceneFolder::of(scene), self.world(&scene.world)?);
        Ok(Traced {
            plan: self.engine.plan(&folder, &world, &options(scene)?)?,
            reads: folder.into_reads(),
        })
    }

    fn apply(&mut self, scene: &Scene) -> Result<Change, Failure> {
        let (folder, world) = (SceneFolder::of(scene), self.world(&scene.world)?);
        let applied = self.engine.apply(&folder, &world, &options(scene)?)?;
        let is_partial = |flag: &String| PARTIAL_FLAGS.iter().any(|name| flag.starts_with(name));
        let is_whole = applied.errors.is_empty() && !scene.flags.iter().any(is_partial);
        Ok(Change {
            output: String::new(),
            world: Some(snapshot(&applied.world)),
            steps: Some(applied.steps),
            messages: applied.errors,
            applied: is_whole.then(|| scene.files.clone()),
        })
    }

    fn edit_cloud(&mut self, scene: &Scene, edit: &CloudEdit) -> Result<Change, Failure> {
        let world = self.world(&scene.world)?;
        Ok(Change {
            world: Some(snapshot(&self.engine.edit_cloud(&world, edit)?)),
            ..Change::default()
        })
    }

    fn world(&mut self, saved: &Arc<SavedWorld>) -> Result<World, Failure> {
        if let Some((_, world)) = self.worlds.iter().find(|(known, _)| known == saved) {
            return Ok(world.clone());
        }
        let cloud = Some(saved.cloud.as_str()).filter(|cloud| !cloud.is_empty());
        let world = self.engine.read_world(Some(&saved.state), cloud)?;
        self.worlds.push_front((saved.clone(), world.clone()));
        self.worlds.truncate(REMEMBERED_WORLDS);
        Ok(world)
    }
}

fn options(scene: &Scene) -> Result<PlanOptions, Failure> {
    let inputs = &scene.inputs;
    let files = inputs
        .variable_files
        .iter()
        .map(|path| format!("-var-file={path}"));
    let flags = Vec::from_iter(files.chain(scene.flags.iter().cloned()));
    let mut options = PlanOptions::from_flags(&flags)?;
    for (name, text) in &inputs.values {
        options = options.with_variable_from_environment(name, text);
    }
    Ok(match &inputs.workspace {
        Some(workspace) => options.with_workspace(workspace),
        None => options,
    })
}

fn snapshot(world: &World) -> Arc<Snapshot> {
    let saved = SavedWorld {
        state: world.state_file(),
        cloud: world.cloud_file(),
    };
    list(Arc::new(saved), world)
}

/// The page knows a world by its texts, so those stay as they came.
fn list(saved: Arc<SavedWorld>, world: &World) -> Arc<Snapshot> {
    Arc::new(Snapshot {
        saved,
        masked_state: world.masked_state_file(),
        state_objects: world.state_objects(),
        cloud_objects: world.cloud_objects(),
    })
}
