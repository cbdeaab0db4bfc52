//! Changes several files as one: `for_each` without its moves would destroy everything.
//!
//! The new texts are first written to hidden files, so a full disk changes nothing. Each then
//! takes its file's place by a rename. While some are renamed and others are not, a marker stops
//! Terraform from planning, and the next run finishes the job if this one dies.

use crate::failure::Failure;
use planlab_core::{ChangedFile, Message};
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

const MARKER: &str = "planlab-unfinished.tf";

/// It is not valid HCL, so that Terraform refuses to plan. The files' paths follow it, one a line.
const MARKER_HEADING: &str = "planlab was stopped while it changed the files below. Run the same \
                              planlab migrate --write again to finish.";

/// The most symbolic links in a row that are followed, as in Linux.
const MOST_LINKS: usize = 40;

/// One file, with the two hidden copies beside it.
struct Replacement {
    /// The real file behind any symbolic links, so that the links are left as they are.
    target: PathBuf,
    new: PathBuf,
    /// There is none if the target does not exist yet.
    old: PathBuf,
}

pub fn all_or_none(dir: &Path, files: &[ChangedFile]) -> Result<(), Failure> {
    // Terraform refuses moves from a block that still has count, so they are the safe ones to
    // put first: another root module that shares the files never sees the marker.
    let mut files = Vec::from_iter(files);
    files.sort_by_key(|file| {
        !file
            .after
            .starts_with(file.before.as_deref().unwrap_or_default())
    });
    let replacements = files
        .iter()
        .map(|file| Replacement::of(&dir.join(&file.path)));
    let (replacements, marker) = (
        Vec::from_iter(replacements),
        Replacement::of(&dir.join(MARKER)),
    );

    let write = || {
        for (replacement, file) in replacements.iter().zip(&files) {
            let staged = replacement.stage(file.before.as_deref(), &file.after);
            staged.map_err(|error| replacement.failure(&error))?;
        }
        if files.len() > 1 {
            let paths = String::from_iter(files.iter().map(|file| format!("{}\n", file.path)));
            let staged = marker.stage(None, &format!("{MARKER_HEADING}\n{paths}"));
            let placed = staged.and_then(|()| marker.commit());
            placed.map_err(|error| marker.failure(&error))?;
        }
        Ok(())
    };
    let mut outcome = write();
    for (done, replacement) in replacements.iter().enumerate() {
        if outcome.is_ok()
            && let Err(error) = replacement.commit()
        {
            for earlier in replacements[..done].iter().rev() {
                // The marker and the copies stay, since the files are left half changed.
                earlier.undo().map_err(|error| earlier.failure(&error))?;
            }
            outcome = Err(replacement.failure(&error));
        }
    }
    clean_up(&marker, &replacements).and(outcome)
}

/// Finishes what a run that died left half done, and says which files that run was changing.
pub fn finish_interrupted(dir: &Path) -> Result<Option<Vec<String>>, Failure> {
    let marker = Replacement::of(&dir.join(MARKER));
    let text = fs::read_to_string(&marker.target).unwrap_or_default();
    let Some(paths) = text.strip_prefix(MARKER_HEADING) else {
        return Ok(None);
    };
    let paths = Vec::from_iter(paths.trim().lines().map(str::to_owned));
    let replacements = Vec::from_iter(paths.iter().map(|path| Replacement::of(&dir.join(path))));
    let pending = Vec::from_iter(replacements.iter().filter(|it| it.new.exists()));
    let is_edited = |it: &&&Replacement| fs::read(&it.target).ok() != fs::read(&it.old).ok();
    if let Some(edited) = pending.iter().find(is_edited) {
        let detail = format!(
            "{} has been edited since. Merge {} into it, delete that file, and run this again.",
            edited.target.display(),
            edited.new.display()
        );
        return Err(vec![Message::error("An earlier run was stopped midway", detail)].into());
    }
    for replacement in pending {
        let placed = replacement.commit();
        placed.map_err(|error| replacement.failure(&error))?;
    }
    clean_up(&marker, &replacements).map(|()| Some(paths))
}

fn clean_up(marker: &Replacement, replacements: &[Replacement]) -> Result<(), Failure> {
    if marker.target.exists() {
        fs::remove_file(&marker.target).map_err(|error| marker.failure(&error))?;
    }
    for replacement in replacements.iter().chain([marker]) {
        // Terraform reads no hidden file, so one that is left does no harm.
        let _ = fs::remove_file(&replacement.new);
        let _ = fs::remove_file(&replacement.old);
    }
    Ok(())
}

impl Replacement {
    fn of(path: &Path) -> Self {
        let mut target = path.to_owned();
        for _ in 0..MOST_LINKS {
            match fs::read_link(&target) {
                Ok(linked) => target = target.with_file_name("").join(linked),
                Err(_) => break,
            }
        }
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        Self {
            new: target.with_file_name(format!(".{name}.planlab-new")),
            old: target.with_file_name(format!(".{name}.planlab-old")),
            target,
        }
    }

    fn stage(&self, before: Option<&str>, after: &str) -> io::Result<()> {
        let found = match fs::read(&self.target) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            found => Some(found?),
        };
        if found.as_deref() != before.map(str::as_bytes) {
            return Err(io::Error::other("It has changed since it was read."));
        }
        let _ = fs::remove_file(&self.old);
        let Some(before) = before else {
            return create(&self.new, after, None);
        };
        // A rename would replace even a file that may not be written.
        let original = OpenOptions::new().append(true).open(&self.target)?;
        let metadata = original.metadata()?;
        create(&self.old, before, Some(&metadata))?;
        create(&self.new, after, Some(&metadata))
    }

    fn commit(&self) -> io::Result<()> {
        fs::rename(&self.new, &self.target)?;
        // So that a power cut keeps the order of the renames. Not every system can do it.
        let _ = File::open(self.target.with_file_name(".")).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Goes back to how things were before the commit, from where the job can still be finished.
    fn undo(&self) -> io::Result<()> {
        fs::rename(&self.target, &self.new)?;
        match self.old.exists() {
            true => fs::rename(&self.old, &self.target),
            false => Ok(()),
        }
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::io(self.target.display(), error)
    }
}

fn create(path: &Path, text: &str, like: Option<&fs::Metadata>) -> io::Result<()> {
    let _ = fs::remove_file(path);
    let mut file = File::create_new(path)?;
    if let Some(metadata) = like {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, but anyone may keep its group.
            let _ = fchown(&file, Some(metadata.uid()), Some(metadata.gid()))
                .or_else(|_| fchown(&file, None, Some(metadata.gid())));
        }
        file.set_permissions(metadata.permissions())?;
    }
    file.write_all(text.as_bytes())?;
    file.sync_all()
}
