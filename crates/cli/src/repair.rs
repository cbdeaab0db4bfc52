//! `planlab moves` and `planlab migrate`.

use crate::failure::{self, Failure};
use crate::subject::Subject;
use crate::write;
use planlab_core::{ChangedFile, Engine, Repair};
use similar::TextDiff;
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
            failure::tell_line(&format!("\n{}", renumbering.commands.join("\n")));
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
    if let Some(dir) = write_to
        && let Some(paths) = write::finish_interrupted(dir)?
    {
        return Ok(written(dir, &paths));
    }
    let repair = engine.migrate(&*subject.files, &subject.world, &subject.options, address)?;
    let output = match write_to {
        Some(dir) => {
            write::all_or_none(dir, &repair.files)?;
            written(dir, repair.files.iter().map(|file| &file.path))
        }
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
        failure::tell_line(&format!("\nBefore: {before}\nAfter:  {after}"));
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

fn written<'a>(dir: &Path, paths: impl IntoIterator<Item = &'a String>) -> String {
    let line = |path| format!("Wrote {}\n", dir.join(path).display());
    paths.into_iter().map(line).collect()
}
