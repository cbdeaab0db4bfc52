//! Searches the folders around a configuration for other root modules that call one of its modules.

use super::Root;
use crate::collections::{HashSet, Sort};
use crate::config;
use crate::diagnostic::Sources;
use crate::folder;
use crate::setup::Setup;
use crate::syntax::{self, Expr, ExprKind};
use std::collections::{BTreeMap, VecDeque};

/// More than a large repository has. The nearest are searched first.
const MOST_FOLDERS: usize = 20_000;

/// Outside a repository, the search starts this far up, as from `modules/app` to `envs/prod`.
const STEPS_UP: usize = 2;

/// How far down from where it starts the search goes, outside a repository.
const STEPS_DOWN: usize = 4;

const TERRAGRUNT_FILE: &str = "terragrunt.hcl";

/// The root modules that reach any of `folders`, directly or through other modules. All paths
/// start from the first root module.
pub fn callers(first: Root, folders: &[String]) -> Vec<String> {
    let calls = calls_around(first, folders);
    let mut reached = HashSet::from_iter(folders.iter());
    let mut found = Vec::new();
    while let Some((caller, _)) = calls.iter().find(|(caller, called)| {
        !reached.contains(caller) && called.iter().any(|folder| reached.contains(folder))
    }) {
        reached.insert(caller);
        found.push(caller);
    }
    let is_root = |path: &&String| {
        let setup = Setup::of(&Root { path, ..first });
        let is_applied =
            setup.backend.is_some() || setup.workspaces.len() + setup.other_states.len() > 0;
        let is_called = calls.values().flatten().any(|called| called == *path);
        is_applied || !(is_called || is_example(path))
    };
    let mut roots = Vec::from_iter(found.into_iter().filter(is_root).cloned());
    roots.order();
    roots
}

/// Whether a path's name says that it is there to be read or tested, and not deployed. A folder
/// called `test` may well be an environment.
pub fn is_example(path: &str) -> bool {
    let is_telling = |word| {
        matches!(
            word,
            "example" | "examples" | "sample" | "samples" | "template" | "tests" | "fixtures"
        )
    };
    path.split(['/', '.', '-', '_']).any(is_telling)
}

/// By folder, the local modules that it calls.
fn calls_around(first: Root, folders: &[String]) -> BTreeMap<String, Vec<String>> {
    let (steps_up, steps_down) = extent(first, folders);
    let starts = (0..=steps_up).map(|steps| (vec![".."; steps].join("/"), 0));
    let (mut calls, mut seen) = (BTreeMap::new(), HashSet::default());
    for start in starts {
        let mut waiting = VecDeque::from([start]);
        while let Some((path, depth)) = waiting.pop_front() {
            if seen.len() == MOST_FOLDERS || !seen.insert(path.clone()) {
                continue;
            }
            let root = Root {
                path: &path,
                ..first
            };
            let mut names = first.files.list(&path);
            names.retain(|name| !name.starts_with('.') && name != "node_modules/");
            let inside = names.iter().filter_map(|name| name.strip_suffix('/'));
            if depth < steps_down {
                waiting.extend(inside.map(|name| (root.resolve(name), depth + 1)));
            }
            let called = names.iter().flat_map(|name| local_sources(root, name));
            let called = Vec::from_iter(called.map(|source| root.resolve(&source)));
            if !called.is_empty() {
                calls.insert(path, called);
            }
        }
    }
    calls
}

/// How many folders up the search starts, and how many it then goes down.
fn extent(first: Root, folders: &[String]) -> (usize, usize) {
    let depth = first.first.map(|path| path.matches('/').count());
    let is_repository = |steps: &usize| {
        let names = first.files.list(&vec![".."; *steps].join("/"));
        names.iter().any(|it| it.trim_end_matches('/') == ".git")
    };
    let needed = folders.iter().map(|path| path.matches("..").count()).max();
    let needed = needed.unwrap_or(0);
    match (needed..depth.unwrap_or(0)).find(is_repository) {
        Some(steps) => (steps, 2 * STEPS_DOWN),
        // What lies beside a folder in /tmp or /home has nothing to do with it.
        None => {
            let free = depth.map_or(STEPS_UP, |depth| depth.saturating_sub(2));
            (needed.max(STEPS_UP.min(free)), STEPS_DOWN)
        }
    }
}

/// The paths that one file gives as the `source` of a module.
fn local_sources(root: Root, name: &str) -> Vec<String> {
    if config::stem(name).is_none() && name != TERRAGRUNT_FILE {
        return Vec::new();
    }
    let Ok((file, text)) = config::read_text(&root, name, &mut Sources::default()) else {
        return Vec::new();
    };
    let mut sources = Vec::new();
    if name.ends_with(".json") {
        let json: serde_json::Value = serde_json::from_str(&text).unwrap_or_default();
        let calls = json["module"].as_object().into_iter().flatten();
        sources.extend(calls.filter_map(|(_, call)| Some(call["source"].as_str()?.to_owned())));
    } else if text.contains("./") {
        let blocks = syntax::parse_body(file, &text).into_iter();
        let calls = blocks
            .flat_map(|body| body.blocks)
            .filter(|block| matches!(&*block.kind, "module" | "terraform"));
        let arguments = calls.flat_map(|block| block.body.arguments);
        let literal = |expr: &Expr| match &expr.kind {
            ExprKind::Literal(value) => Some(value.as_str()?.replace('\\', "/")),
            _ => None,
        };
        let given = arguments.filter(|argument| &*argument.name == "source");
        sources.extend(given.filter_map(|argument| literal(&argument.value)));
    }
    sources.retain(|source| source.starts_with("./") || source.starts_with("../"));
    Vec::from_iter(sources.iter().map(|source| folder::join("", source)))
}
