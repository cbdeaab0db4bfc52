//! `planlab moves` and `planlab migrate`.

use crate::failure::{self, Failure};
use crate::subject::Subject;
use planlab_core::{ChangedFile, Engine, Repair};
use similar::TextDiff;
use std::fs;
use std::path::Path;

/// Only the blocks, so that they can be appended to a file.
pub fn moves(engine: &Engine, subject: &Subject) -> Result<String, Failure> {
    let Subject {
        files,
        world,
        options,
        ..
    } = subject;
    let repair = engine.moves(&**files, world, options)?;
    report(&repair);
    if repair.is_empty() {
        if let Ok(renumbering) = engine.renumber(&**files, world, options)
            && !renumbering.is_empty()
        {
            eprintln!("\n{}", renumbering.commands.join("\n"));
            report(&renumbering);
        }
        return Ok(String::new());
    }
    // The file that they are appended to may not end its last line.
    Ok(format!("\n{}", repair.moved_blocks))
}

/// Changes the files in `write_to`, or else returns the diff.
pub fn migrate(
    engine: &Engine,
    subject: &Subject,
    address: &str,
    write_to: Option<&Path>,
) -> Result<String, Failure> {
    let repair = engine.migrate(&*subject.files, &subject.world, &subject.options, address)?;
    let output = match write_to {
        Some(dir) => write(dir, &repair.files)?,
        None => repair.files.iter().map(diff).collect(),
    };
    report(&repair);
    Ok(output)
}

fn report(repair: &Repair) {
    if let (Some(after), false) = (repair.after, repair.is_empty()) {
        let before = repair
            .before
            .map_or("refused by prevent_destroy".into(), |summary| {
                summary.to_string()
            });
        eprintln!("\nBefore: {before}\nAfter:  {after}");
    }
    failure::tell(&repair.notes);
}

fn diff(file: &ChangedFile) -> String {
    let old_name = file
        .before
        .as_ref()
        .map_or("/dev/null".into(), |_| format!("a/{}", file.path));
    TextDiff::from_lines(file.before.as_deref().unwrap_or_default(), &file.after)
        .unified_diff()
        .header(&old_name, &format!("b/{}", file.path))
        .to_string()
}

/// All of the files or none: `for_each` without its moves would destroy everything.
fn write(dir: &Path, files: &[ChangedFile]) -> Result<String, Failure> {
    for (done, file) in files.iter().enumerate() {
        let path = dir.join(&file.path);
        if let Err(error) = fs::write(&path, &file.after) {
            files[..=done].iter().for_each(|file| restore(dir, file));
            return Err(Failure::io(path.display(), &error));
        }
    }
    Ok(files
        .iter()
        .map(|file| format!("Wrote {}\n", dir.join(&file.path).display()))
        .collect())
}

fn restore(dir: &Path, file: &ChangedFile) {
    let path = dir.join(&file.path);
    if fs::read_to_string(&path).ok() == file.before {
        return;
    }
    let restored = match &file.before {
        Some(text) => fs::write(&path, text),
        None => fs::remove_file(&path),
    };
    if let Err(error) = restored {
        Failure::io(path.display(), &error).tell();
    }
}
