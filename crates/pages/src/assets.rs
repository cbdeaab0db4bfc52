//! What the pages load: scripts, wasm, styles and provider facts.

use crate::write;
use anyhow::Result;
use planlab_core::Catalog;
use planlab_lesson::Lesson;
use planlab_worker::{GrowingCatalog, StartingFacts};
use std::collections::BTreeSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{MAIN_SEPARATOR, Path};
use walkdir::WalkDir;

/// The folder of assets, as `cargo xtask` leaves it.
pub const FOLDER: &str = "build";

#[derive(Default)]
pub struct ProviderFacts {
    pub catalog: GrowingCatalog,
    providers: BTreeSet<String>,
}

impl ProviderFacts {
    /// Reads each provider in `data`, and copies it to the assets for the page to fetch.
    pub fn copy(data: &Path, assets: &Path) -> Result<Self> {
        let mut facts = Self::default();
        for name in files_in(data)? {
            if let Some(provider) = name.strip_suffix(".jsonl.gz") {
                let gzipped = fs::read(data.join(&name))?;
                facts.catalog.learn_provider(provider, &gzipped)?;
                // Some hosts would unpack a name that ends in `.gz` on the way.
                write(&assets.join(format!("providers/{provider}.bin")), gzipped)?;
                facts.providers.insert(provider.to_owned());
            }
        }
        Ok(facts)
    }

    /// The facts of the few types that a lesson uses, which go into its page.
    pub fn for_lesson(&self, lesson: &Lesson) -> StartingFacts {
        let types = lesson.types.iter();
        StartingFacts {
            providers: self.providers.clone(),
            lines: types
                .filter_map(|(kind, name)| self.catalog.facts(kind, name))
                .collect(),
        }
    }
}

/// Renames the folder of assets after its content, and returns the name. No cache can then pair
/// one build's page with another's worker.
pub fn name_by_content(assets: &Path) -> Result<String> {
    let name = format!("{FOLDER}-{}", hash_of(assets)?);
    fs::rename(assets, assets.with_file_name(&name))?;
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
