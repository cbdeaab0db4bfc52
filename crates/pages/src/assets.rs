//! What the pages load: scripts, wasm, styles and provider facts.

use crate::write;
use anyhow::Result;
use planlab_core::Catalog;
use planlab_lesson::Lesson;
use planlab_web::catalog::{GrowingCatalog, StartingFacts, provider_path};
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

pub fn facts_path(lesson: &Lesson) -> String {
    format!("facts/{}.json", lesson.slug)
}

/// Writes each provider whole, and for each lesson the few types that it uses.
pub fn write_facts<'a>(
    staging: &Path,
    data: &Path,
    lessons: impl Iterator<Item = &'a Lesson>,
) -> Result<()> {
    let catalog = GrowingCatalog::default();
    let mut providers = BTreeSet::new();
    for path in sorted_entries(data)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(provider) = name.strip_suffix(".jsonl.gz") {
            let gzipped = fs::read(&path)?;
            catalog.learn_provider(provider, &gzipped)?;
            write(&staging.join(provider_path(provider)), gzipped)?;
            providers.insert(provider.to_owned());
        }
    }
    for lesson in lessons {
        let types = lesson.types.iter();
        let facts = StartingFacts {
            providers: providers.clone(),
            lines: types
                .filter_map(|(kind, name)| catalog.facts(kind, name))
                .collect(),
        };
        write(
            &staging.join(facts_path(lesson)),
            serde_json::to_vec(&facts)?,
        )?;
    }
    Ok(())
}

/// Moves everything into one folder, and returns its name. The name comes from the content, so no
/// cache can pair one build's page with another's worker.
pub fn gather(staging: &Path) -> io::Result<String> {
    let mut hasher = DefaultHasher::new();
    hash_files(staging, &mut hasher)?;
    let name = format!("build-{:016x}", hasher.finish());
    let entries = sorted_entries(staging)?;
    let folder = staging.join(&name);
    fs::create_dir(&folder)?;
    for path in entries {
        fs::rename(&path, folder.join(path.file_name().unwrap_or_default()))?;
    }
    Ok(name)
}

fn hash_files(folder: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    for path in sorted_entries(folder)? {
        path.file_name().hash(hasher);
        if path.is_dir() {
            hash_files(&path, hasher)?;
        } else {
            fs::read(&path)?.hash(hasher);
        }
    }
    Ok(())
}

fn sorted_entries(folder: &Path) -> io::Result<BTreeSet<PathBuf>> {
    fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect()
}
