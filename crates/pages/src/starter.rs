//! A page's starter: as much of the planner as its first plan needs.

use crate::assets::facts_path;
use anyhow::{Context, Result, anyhow, ensure};
use planlab_lesson::Lesson;
use planlab_web::bench::Bench;
use planlab_web::catalog::GrowingCatalog;
use planlab_web::protocol::{Failure, Request, Staged, decode, encode};
use planlab_web::service::Service;
use serde_json::json;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{fs, path};

pub const STARTERS_FOLDER: &str = "starters";

pub fn starter_path(lesson: &Lesson) -> String {
    format!("{STARTERS_FOLDER}/{}.wasm", lesson.slug)
}

pub fn write_starters<'a>(staging: &Path, lessons: impl Iterator<Item = &'a Lesson>) -> Result<()> {
    fs::create_dir(staging.join(STARTERS_FOLDER))?;
    let mut rehearsals = Vec::new();
    for lesson in lessons {
        let facts = facts_path(lesson);
        let catalog = GrowingCatalog::starting_with(&fs::read_to_string(staging.join(&facts))?);
        let requests = opening_requests(lesson, &mut Service::new(catalog))?;
        let requests = Vec::from_iter(requests.iter().map(encode));
        let starter = starter_path(lesson);
        rehearsals.push(json!({ "starter": starter, "facts": facts, "requests": requests }));
    }
    let mut node = Command::new("node")
        .arg(path::absolute("site/build/starter.js")?)
        .current_dir(staging)
        .stdin(Stdio::piped())
        .spawn()?;
    serde_json::to_writer(node.stdin.take().context("node has no input")?, &rehearsals)?;
    ensure!(node.wait()?.success(), "the starters could not be made");
    Ok(())
}

/// What the lesson's page asks on the way to its first plan.
fn opening_requests(lesson: &Lesson, service: &mut Service) -> Result<Vec<Request>> {
    let sample = lesson.samples.first().context("a lesson has no sample")?;
    let mut requests = Vec::from_iter(sample.variants.iter().cloned().map(Request::Stage));
    let staged: Result<Vec<Staged>, Failure> = requests
        .iter()
        .map(|request| decode::<Result<_, _>>(&service.answer(request)))
        .collect();
    let mut bench = Bench::new(Arc::new(sample.clone()));
    bench.set_stage(&staged.map_err(|failure| anyhow!("{}: {failure:?}", lesson.slug))?);
    let scenes = (0..sample.variants.len()).filter_map(|variant| bench.scene(variant));
    requests.extend(scenes.map(Request::Plan));
    Ok(requests)
}
