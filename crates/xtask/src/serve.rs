//! Serves the site, and after each change runs only those steps of the build that it needs.

use crate::shell::Shell;
use crate::site::Site;
use anyhow::{Result, ensure};
use notify::{Event, RecursiveMode, Watcher};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

const RUST: &[&str] = &["crates"];
const SCRIPTS: &[&str] = &["site/src", "site/styles", "site/icons"];
const PAGES: &[&str] = &["lessons", "templates", "index.html"];
/// An editor may save a file in several steps.
const QUIET: Duration = Duration::from_millis(200);

pub fn run(shell: &mut Shell, host: &str, port: u16) -> Result<()> {
    let (sender, changes) = mpsc::channel::<Vec<PathBuf>>();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if let Some(event) = event.ok().filter(|it| !it.kind.is_access()) {
            _ = sender.send(event.paths);
        }
    })?;
    let root = shell.root().to_owned();
    for path in [RUST, SCRIPTS, PAGES].concat() {
        watcher.watch(&root.join(path), RecursiveMode::Recursive)?;
    }
    let site = Site::build(shell, "target/serve", false)?;
    let mut command = site.shell.command(&format!(
        "sirv --dev --etag --quiet --host {host} --port {port}"
    ))?;
    let mut server = command.arg(&site.folder).spawn()?;
    eprintln!("Serving http://{host}:{port}/");

    let mut paths = Vec::new();
    loop {
        ensure!(server.try_wait()?.is_none(), "the server has stopped");
        match changes.recv_timeout(QUIET) {
            Ok(more) => paths.extend(more),
            Err(_) if paths.is_empty() => {}
            Err(_) => {
                let touches = |folders: &[&str]| {
                    folders
                        .iter()
                        .any(|folder| paths.iter().any(|it| it.starts_with(root.join(folder))))
                };
                // The last good build stays up after a mistake.
                if let Err(error) = rebuild(&site, touches(RUST), touches(SCRIPTS)) {
                    eprintln!("error: {error:#}");
                }
                paths.clear();
            }
        }
    }
}

/// The pages come last, since a page reloads when it has been written again.
fn rebuild(site: &Site, rust: bool, scripts: bool) -> Result<()> {
    if rust {
        site.build_rust()?;
    }
    if scripts {
        site.bundle_scripts()?;
    }
    site.write_pages()
}
