//! What the pages load: scripts, wasm, styles and provider facts.

use crate::write;
use anyhow::Result;
use planlab_core::Catalog;
use planlab_lesson::Lesson;
use planlab_web::catalog::{GrowingCatalog, StartingFacts};
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::{fs, io};
use walkdir::WalkDir;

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
            // Some hosts would unpack a name that ends in `.gz` on the way.
            write(&staging.join(format!("providers/{provider}.bin")), gzipped)?;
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
pub fn gather(staging: &Path) -> Result<String> {
    let name = format!("build-{}", hash_of(staging)?);
    let entries = sorted_entries(staging)?;
    let folder = staging.join(&name);
    fs::create_dir(&folder)?;
    for path in entries {
        fs::rename(&path, folder.join(path.file_name().unwrap_or_default()))?;
    }
    Ok(name)
}

pub fn hash_of(folder: &Path) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    for path in files_in(folder)? {
        (fs::read(folder.join(&path))?, path).hash(&mut hasher);
    }
    Ok(format!("{:016x}", hasher.finish()))
}

/// Every file at any depth, as a URL relative to the folder.
pub fn files_in(folder: &Path) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(folder)?.to_string_lossy();
            paths.push(path.replace(MAIN_SEPARATOR, "/"));
        }
    }
    Ok(paths)
}

fn sorted_entries(folder: &Path) -> io::Result<BTreeSet<PathBuf>> {
    fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect()
}
