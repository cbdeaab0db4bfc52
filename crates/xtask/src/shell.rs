//! Runs programs from the project's root, with the installed tools on PATH.

use anyhow::{Context, Result, ensure};
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Shell {
    root: PathBuf,
    path: Vec<PathBuf>,
}

impl Shell {
    pub fn new() -> Result<Self> {
        // Read at run time, because a clone can be moved after this program was built.
        let package = env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?;
        let root = Path::new(&package)
            .ancestors()
            .nth(2)
            .context("the project has no root")?;
        Ok(Self {
            root: root.to_owned(),
            path: env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect(),
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where cargo puts what it builds: this program is `debug/xtask` in it.
    pub fn target_folder(&self) -> PathBuf {
        let program = env::current_exe().unwrap_or_default();
        program.ancestors().nth(2).unwrap_or(&self.root).to_owned()
    }

    pub fn put_first_on_path(&mut self, folder: PathBuf) {
        self.path.retain(|known| *known != folder);
        self.path.insert(0, folder);
    }

    pub fn find(&self, program: &str) -> Option<PathBuf> {
        which::which_in(program, env::join_paths(&self.path).ok(), &self.root).ok()
    }

    /// `line` is split at spaces; add any argument that may hold one to the result.
    pub fn command(&self, line: &str) -> Result<Command> {
        let mut words = line.split_whitespace();
        let name = words.next().unwrap_or_default();
        let program = self
            .find(name)
            .with_context(|| format!("`{name}` is not on PATH"))?;
        let mut command = Command::new(program);
        command
            .args(words)
            .current_dir(&self.root)
            .env("PATH", env::join_paths(&self.path)?);
        // Build scripts that watch these would run again whenever cargo is next called directly.
        for (variable, _) in env::vars_os() {
            let name = variable.to_string_lossy();
            if name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") {
                command.env_remove(&variable);
            }
        }
        Ok(command)
    }

    pub fn run(&self, line: &str) -> Result<()> {
        run(&mut self.command(line)?)
    }

    /// What a command prints, or nothing if it is missing or fails.
    pub fn ask(&self, line: &str) -> Option<String> {
        let done = self.command(line).ok()?.output().ok()?;
        let printed = String::from_utf8_lossy(&done.stdout).into_owned();
        done.status.success().then_some(printed)
    }
}

pub fn run(command: &mut Command) -> Result<()> {
    let shown = shown(command);
    eprintln!("$ {shown}");
    let status = command
        .status()
        .with_context(|| format!("`{shown}` did not start"))?;
    ensure!(status.success(), "`{shown}` failed ({status})");
    Ok(())
}

pub fn output(command: &mut Command) -> Result<String> {
    let done = command.stderr(Stdio::inherit()).output()?;
    let status = done.status;
    ensure!(status.success(), "`{}` failed ({status})", shown(command));
    Ok(String::from_utf8(done.stdout)?)
}

fn shown(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name();
    let words = program.into_iter().chain(command.get_args());
    Vec::from_iter(words.map(|word| word.to_string_lossy())).join(" ")
}
