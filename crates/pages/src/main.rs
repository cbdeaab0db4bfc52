//! Trunk's last step, run from the project's root. It leaves this in Trunk's staging folder:
//!
//! ```text
//! index.html           the first lesson
//! SLUG/index.html      each lesson
//! lessons/index.html   the list of lessons
//! playground/index.html
//! service-worker.js    in a release
//! build-HASH/          everything else
//! ```

mod article;
mod assets;
mod contents;
mod offline;
mod page;
mod starter;

use anyhow::{Context, Result};
use offline::SERVICE_WORKER;
use page::{CONTENTS_FOLDER, PLAYGROUND_FOLDER, Site};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<()> {
    let staging = env::var_os("TRUNK_STAGING_DIR").context("run this through `trunk build`")?;
    let staging = PathBuf::from(staging);
    let lessons = planlab_lesson::read_course(Path::new("lessons"))?;
    let first = lessons.first().context("lessons/ holds no lesson")?;
    let playground = planlab_lesson::read_playground(Path::new("templates"))?;

    let template = take(&staging.join("index.html"))?;
    assets::write_facts(
        &staging,
        Path::new("crates/providers/data"),
        lessons.iter().chain([&playground]),
    )?;
    let is_release = env::var("TRUNK_PROFILE").is_ok_and(|profile| profile == "release");
    if is_release {
        starter::write_starters(&staging, lessons.iter().chain([&playground]))?;
    }
    let service_worker = take(&staging.join("bundle").join(SERVICE_WORKER))?;
    let site = Site {
        is_release,
        template: &template,
        assets: &assets::gather(&staging)?,
        lessons: &lessons,
    };

    write(&staging.join("index.html"), site.lesson_page(first, "./")?)?;
    for lesson in &lessons {
        let path = staging.join(&lesson.slug).join("index.html");
        write(&path, site.lesson_page(lesson, "../")?)?;
    }
    write(
        &staging.join(PLAYGROUND_FOLDER).join("index.html"),
        site.playground_page(&playground)?,
    )?;
    write(
        &staging.join(CONTENTS_FOLDER).join("index.html"),
        site.contents_page(),
    )?;
    if is_release {
        offline::write_service_worker(&staging, site.assets, &service_worker)?;
    }
    Ok(())
}

/// Reads a file that is not to stay where it is.
fn take(path: &Path) -> io::Result<String> {
    let text = fs::read_to_string(path)?;
    fs::remove_file(path)?;
    Ok(text)
}

/// Writes a file, and makes its folder first.
fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| fs::write(path, content))
        .with_context(|| format!("cannot write {}", path.display()))
}
