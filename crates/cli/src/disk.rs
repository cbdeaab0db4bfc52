//! A folder on disk, read only as far as the core asks.

use crate::failure::Failure;
use planlab_core::{FileKind, Folder};
use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Past every limit of the core, which refuses a file that is cut here as too large.
const MOST_BYTES: u64 = 1 << 27;

pub struct Disk(PathBuf);

impl Disk {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        fs::read_dir(path)
            .map(|_| Self(path.to_owned()))
            .map_err(|error| Failure::io(path.display(), &error))
    }
}

impl Folder for Disk {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        contents(&self.0.join(path)).ok()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let name = |entry: DirEntry| {
            Some(
                entry.file_name().into_string().ok()?
                    + if entry.path().is_dir() { "/" } else { "" },
            )
        };
        fs::read_dir(self.0.join(folder))
            .into_iter()
            .flatten()
            .filter_map(|entry| name(entry.ok()?))
            .collect()
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    contents(path).map_err(|error| Failure::io(path.display(), &error))
}

pub fn read_state(path: &Path) -> Result<String, Failure> {
    FileKind::State
        .text(&read(path)?)
        .map(str::to_owned)
        .map_err(|errors| Failure::in_file(path, errors))
}

fn contents(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(MOST_BYTES) as usize);
    file.take(MOST_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
