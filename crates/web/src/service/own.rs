//! The worker's answers about the reader's own files.

use super::snapshot;
use crate::protocol::{Failure, Rewritten, SavedWorld, Scene, Snapshot};
use planlab_core::{ChangedFile, Engine, FileKind, PlanOptions, World};
use std::sync::Arc;

pub fn read_state(engine: &Engine, text: &str) -> Result<Arc<Snapshot>, Failure> {
    let text = FileKind::State.text(text.as_bytes())?;
    Ok(snapshot(&engine.read_world(Some(text), None)?))
}

/// Keeps the texts as they came, by which the page knows the world.
pub fn list_world(engine: &Engine, saved: &Arc<SavedWorld>) -> Result<Snapshot, Failure> {
    let world = engine.read_world(Some(&saved.state), Some(&saved.cloud))?;
    Ok(Snapshot {
        saved: saved.clone(),
        masked_state: world.masked_state_file(),
        state_objects: world.state_objects(),
        cloud_objects: world.cloud_objects(),
    })
}

pub fn rewrite(engine: &Engine, scene: &Scene, world: &World) -> Result<Rewritten, Failure> {
    let applied = &scene.applied;
    let options = PlanOptions::from_flags(&scene.flags)?;
    let mut rewritten = Rewritten {
        applied: applied.clone(),
        edited: scene.files.clone(),
        paths: Vec::new(),
        world: snapshot(world),
        obstacles: Vec::new(),
    };
    let restyled = match engine.as_for_each(applied, &scene.files, world, &options) {
        Ok(restyled) => restyled,
        // A half-typed line is a mistake on both sides, and no reason to move the toggle.
        Err(_) if engine.plan(&scene.files, world, &options).is_err() => return Ok(rewritten),
        Err(obstacles) => return Err(obstacles.into()),
    };
    let entry = |file: &ChangedFile| (file.path.clone(), file.after.clone());
    rewritten.applied.extend(restyled.applied.iter().map(entry));
    rewritten.edited.extend(restyled.edited.iter().map(entry));
    let changed = restyled.applied.iter().chain(&restyled.edited);
    Ok(Rewritten {
        paths: changed.map(|file| file.path.clone()).collect(),
        world: snapshot(&restyled.world),
        obstacles: restyled.obstacles,
        ..rewritten
    })
}
