//! The tools and their pinned versions. One that is on PATH in the right version is used. Any
//! other is installed once, outside the clone, so that every clone shares it.

use crate::shell::{self, Shell};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

struct Tool {
    program: &'static str,
    /// As `--version` prints it.
    version: &'static str,
    source: Source,
}

enum Source {
    /// The arguments of `cargo install`.
    Cargo(&'static str),
    PyPi,
}

const TRUNK: Tool = Tool {
    program: "trunk",
    version: "0.21.14",
    source: Source::Cargo("trunk --locked"),
};

const WASM_BINDGEN: Tool = Tool {
    program: "wasm-bindgen",
    version: "0.2.130",
    // Not --locked: its lock file names a release of webpki-roots that some mirrors lack.
    source: Source::Cargo("wasm-bindgen-cli --bin wasm-bindgen"),
};

const RUFF: Tool = Tool {
    program: "ruff",
    version: "0.17.8",
    source: Source::PyPi,
};

const MYPY: Tool = Tool {
    program: "mypy",
    version: "2.5.0",
    source: Source::PyPi,
};

pub fn install_for_site(shell: &mut Shell) -> Result<()> {
    install_npm_packages(shell)?;
    install_wasm_target(shell)?;
    [TRUNK, WASM_BINDGEN]
        .iter()
        .try_for_each(|tool| tool.install(shell))
}

pub fn has_python(shell: &Shell) -> bool {
    shell.ask("python3 -m ensurepip --version").is_some()
}

pub fn install_python_linters(shell: &mut Shell) -> Result<()> {
    [RUFF, MYPY].iter().try_for_each(|tool| tool.install(shell))
}

pub fn install_wasm_target(shell: &Shell) -> Result<()> {
    let folder = shell.ask(&format!(
        "rustc --print target-libdir --target {WASM_TARGET}"
    ));
    if folder.is_some_and(|folder| Path::new(folder.trim()).is_dir()) {
        return Ok(());
    }
    install(shell.command(&format!("rustup target add {WASM_TARGET}"))?)
}

/// wasm-opt is among them.
pub fn install_npm_packages(shell: &mut Shell) -> Result<()> {
    ensure!(
        shell.find("npm").is_some(),
        "planlab is built with Node.js 20 or later, and `npm` is not on PATH"
    );
    let site = shell.root().join("site");
    let wanted = fs::read(site.join("package-lock.json")).context("site/package-lock.json")?;
    let receipt = site.join("node_modules/.installed-from");
    if fs::read(&receipt).ok().as_ref() != Some(&wanted) {
        let mut npm = shell.command("npm ci --no-audit --no-fund")?;
        npm.current_dir(&site);
        install(npm)?;
        fs::write(receipt, wanted)?;
    }
    shell.put_first_on_path(site.join("node_modules/.bin"));
    Ok(())
}

impl Tool {
    fn install(&self, shell: &mut Shell) -> Result<()> {
        if self.is_on_path(shell) {
            return Ok(());
        }
        let Self {
            program,
            version,
            source,
        } = self;
        let home = cache()?.join(format!("{program}-{version}"));
        shell.put_first_on_path(home.join(match source {
            Source::PyPi if cfg!(windows) => "Scripts",
            Source::Cargo(_) | Source::PyPi => "bin",
        }));
        if self.is_on_path(shell) {
            return Ok(());
        }

        eprintln!(
            "Installing {program} {version} into {}. This happens once.",
            home.display()
        );
        fs::create_dir_all(&home)?;
        let line = match source {
            // Unoptimised, they build in a third of the time and are fast enough.
            Source::Cargo(arguments) => {
                format!("cargo install {arguments} --version {version} --debug --force --root")
            }
            Source::PyPi => "python3 -m venv".to_owned(),
        };
        let mut command = shell.command(&line)?;
        command.arg(&home).env("CARGO_PROFILE_DEV_DEBUG", "false");
        install(command)?;
        if let Source::PyPi = source {
            install(shell.command(&format!(
                "python -m pip install --quiet {program}=={version}"
            ))?)?;
        }
        ensure!(
            self.is_on_path(shell),
            "{program} {version} was installed, but does not run"
        );
        Ok(())
    }

    fn is_on_path(&self, shell: &Shell) -> bool {
        let printed = shell.ask(&format!("{} --version", self.program));
        printed.is_some_and(|text| text.split_whitespace().any(|word| word == self.version))
    }
}

/// Standard output is left to `cargo xtask tools`, whose one line is read by a shell.
fn install(mut command: Command) -> Result<()> {
    shell::run(command.stdout(io::stderr()))
}

fn cache() -> Result<PathBuf> {
    let chosen = env::var_os("PLANLAB_TOOLS").map(PathBuf::from);
    let folder = chosen
        .or_else(|| Some(env::home_dir()?.join(".cache/planlab-tools")))
        .context("there is no home folder; set PLANLAB_TOOLS to a folder for the tools")?;
    Ok(std::path::absolute(folder)?)
}

#[cfg(test)]
mod tests {
    use super::WASM_BINDGEN;

    #[test]
    fn the_wasm_bindgen_tool_has_the_version_of_the_library() {
        let entry = format!(
            "name = \"wasm-bindgen\"\nversion = \"{}\"",
            WASM_BINDGEN.version
        );
        assert!(include_str!("../../../Cargo.lock").contains(&entry));
    }
}
