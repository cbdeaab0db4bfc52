//! The request behind the Playground's toggle.

use crate::folder::InputFolder;
use crate::service::snapshot;
use crate::{Request, Service};
use planlab_core::ChangedFile;
use planlab_workbench::{Failure, ForEachVersion, PlanInput};
use serde::{Deserialize, Serialize};

/// Gives the files and the state as they would be had they always used `for_each`.
#[derive(Serialize, Deserialize)]
pub struct RewriteWithForEach(pub PlanInput);

impl Request for RewriteWithForEach {
    type Answer = ForEachVersion;

    fn answer(self, service: &mut Service) -> Result<Self::Answer, Failure> {
        let Self(input) = &self;
        let (applied, options) = (&input.applied, input.all_options());
        let world = service.world(&input.world)?;
        let (before, now) = (InputFolder::of_applied(input), InputFolder::of(input));
        let mut rewritten = ForEachVersion {
            applied: applied.clone(),
            edited: input.files.clone(),
            paths: Vec::new(),
            world: snapshot(&world),
            obstacles: Vec::new(),
        };
        let restyled = match service.engine.as_for_each(&before, &now, &world, &options) {
            Ok(restyled) => restyled,
            // A half-typed line is a mistake in both styles. Both columns then show it, and the
            // toggle stays where it is.
            Err(_) if service.engine.plan(&now, &world, &options).is_err() => return Ok(rewritten),
            Err(obstacles) => return Err(obstacles.into()),
        };
        let entry = |file: &ChangedFile| (file.path.clone(), file.after.clone());
        rewritten.applied.extend(restyled.applied.iter().map(entry));
        rewritten.edited.extend(restyled.edited.iter().map(entry));
        let changed = restyled.applied.iter().chain(&restyled.edited);
        Ok(ForEachVersion {
            paths: changed.map(|file| file.path.clone()).collect(),
            world: snapshot(&restyled.world),
            obstacles: restyled.obstacles,
            ..rewritten
        })
    }
}
