//! The worker's answers about the reader's own files.

use super::{SceneFolder, Service, options, snapshot};
use crate::protocol::{Failure, Rewritten, SavedWorld, Scene, Snapshot};
use planlab_core::{ChangedFile, Engine, World};
use std::sync::Arc;

impl Service {
    /// The objects are listed later, since the plan does not need that.
    pub(super) fn read_state(&mut self, text: &str) -> Result<Arc<Snapshot>, Failure> {
        let unlisted = Snapshot::unlisted(SavedWorld {
            state: text.to_owned(),
            cloud: String::new(),
        });
        self.world(&unlisted.saved)?;
        Ok(Arc::new(unlisted))
    }
}

pub fn rewrite(engine: &Engine, scene: &Scene, world: &World) -> Result<Rewritten, Failure> {
    let applied = &scene.applied;
    let options = options(scene)?;
    let (before, now) = (SceneFolder::of_applied(scene), SceneFolder::of(scene));
    let mut rewritten = Rewritten {
        applied: applied.clone(),
        edited: scene.files.clone(),
        paths: Vec::new(),
        world: snapshot(world),
        obstacles: Vec::new(),
    };
    let restyled = match engine.as_for_each(&before, &now, world, &options) {
        Ok(restyled) => restyled,
        // A half-typed line is a mistake on both sides, and no reason to move the toggle.
        Err(_) if engine.plan(&now, world, &options).is_err() => return Ok(rewritten),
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
