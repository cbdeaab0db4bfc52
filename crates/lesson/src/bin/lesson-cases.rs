//! `lesson-cases LESSONS CASES` makes the folder CASES hold a case for each sample and no others,
//! and prints those that need recording. `cargo xtask record` runs it.

use planlab_lesson::{Case, read_course};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let outcome = match &arguments[..] {
        [lessons, cases] => write_cases(lessons, cases),
        _ => Err("usage: lesson-cases LESSONS CASES".into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn write_cases(lessons: &Path, root: &Path) -> Result<(), Box<dyn Error>> {
    let cases = Case::all(&read_course(lessons)?);
    fs::create_dir_all(root)?;
    for entry in fs::read_dir(root)? {
        let folder = entry?.path();
        let current = cases
            .iter()
            .any(|(name, case)| folder.ends_with(name) && case.is_recorded_in(&folder));
        if !current && folder.join("case.json").exists() {
            fs::remove_dir_all(folder)?;
        }
    }
    for (name, case) in &cases {
        let folder = root.join(name);
        if !case.is_recorded_in(&folder) {
            println!("{}", folder.display());
        }
        for (path, text) in case.files() {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(&folder))?;
            fs::write(path, text)?;
        }
    }
    Ok(())
}
