//! Lists the environments that the files show signs of, and that were not given.

use super::Root;
use super::callers::{callers, is_example};
use crate::config;
use crate::diagnostic::Diagnostic;
use crate::folder::{self, Folder};
use crate::plan::names_set_by;
use crate::repair::Start;
use crate::repair::edits::text_of;
use crate::report::{Message, Unchecked};
use crate::setup::{Setup, StateLocation};
use crate::surroundings::DEFAULT_WORKSPACE;
use serde::Deserialize;
use std::collections::BTreeMap;

/// `folders` are the modules whose files the repair changes, from the first root module.
pub fn unchecked(starts: &[Start], folders: &[String], skipped: &[String]) -> Vec<Unchecked> {
    let mut by_root = BTreeMap::<&str, Vec<&Start>>::new();
    for start in starts {
        by_root.entry(start.subject.root).or_default().push(start);
    }
    let mut found = Vec::from_iter(by_root.values().flat_map(|given| within_root(given)));
    let others = callers(starts[0].subject.folder(), folders).into_iter();
    found.extend(
        others
            .filter(|path| !by_root.contains_key(&**path))
            .map(|path| Unchecked {
                summary: format!("{path} calls the module that is changed."),
                root: Some(path.clone()),
                name: path,
                ..Unchecked::default()
            }),
    );
    found.retain(|it| !skipped.contains(&it.name));
    found
}

/// For a repair whose keys no object in the state bears out.
pub fn missing_state(block: &str) -> Unchecked {
    Unchecked {
        name: "state".into(),
        summary: format!("No state that was given holds {block}, so nothing confirms its keys."),
        is_state_needed: true,
        ..Unchecked::default()
    }
}

pub fn warning(unchecked: &[Unchecked]) -> Option<Message> {
    let summaries = Vec::from_iter(unchecked.iter().map(|it| it.summary.as_str()));
    let warning = Diagnostic::warning(None, "Not every environment was checked").detail(format!(
        "{} What keeps one environment's objects can destroy another's.",
        summaries.join(" ")
    ));
    (!unchecked.is_empty()).then(|| warning.unplaced())
}

pub fn refusal(unchecked: &[Unchecked]) -> Option<Message> {
    warning(unchecked).map(|warning| Message::error(warning.summary, warning.detail))
}

/// `given` all have the same root module.
fn within_root(given: &[&Start]) -> Vec<Unchecked> {
    let root = given[0].subject.folder();
    let setup = Setup::of(&root);
    let here = Unchecked {
        root: Some(root.path.to_owned()).filter(|path| !path.is_empty()),
        ..Unchecked::default()
    };
    // A copy of a state, such as a backup or a pull, has its lineage.
    let is_unchecked = |path: &str, workspace: Option<&str>| {
        lineage_in_use(root, path).is_some_and(|lineage| {
            !given.iter().any(|start| {
                let are_apart = workspace
                    .zip(start.workspace())
                    .is_some_and(|(a, b)| a != b);
                *start.subject.state.lineage == lineage && !are_apart
            })
        })
    };

    let mut found = Vec::new();
    for workspace in &setup.workspaces {
        if let StateLocation::File(path) = setup.state_location(workspace)
            && is_unchecked(&path, Some(workspace))
        {
            found.push(Unchecked {
                name: root.resolve(&path),
                summary: format!("The workspace {workspace} has a state of its own."),
                workspace: Some(workspace.clone()),
                ..here.clone()
            });
        }
    }
    for path in &setup.other_states {
        if is_unchecked(path, None) {
            let name = root.resolve(path);
            found.push(Unchecked {
                summary: format!("{name} is another state."),
                state: Some(name.clone()),
                name,
                ..here.clone()
            });
        }
    }
    for path in unused_variable_files(root, &setup, given) {
        let name = root.resolve(path);
        let is_its_own = |other: &&mut Unchecked| {
            let label = other
                .workspace
                .as_deref()
                .or(other.state.as_deref().map(label));
            other.variable_file.is_none() && label == Some(self::label(path))
        };
        match found.iter_mut().find(is_its_own) {
            Some(environment) => environment.variable_file = Some(path.clone()),
            None => found.push(Unchecked {
                summary: format!("{name} sets variables, and was not read."),
                variable_file: Some(path.clone()),
                is_state_needed: true,
                name,
                ..here.clone()
            }),
        }
    }
    if let (Some(backend), [only]) = (&setup.backend, given)
        && uses_workspaces(only)
    {
        found.push(Unchecked {
            name: root.resolve("workspaces"),
            summary: format!(
                "This configuration uses workspaces, and only \"{backend}\" can list them."
            ),
            workspace: Some("NAME".into()),
            is_state_needed: true,
            ..here
        });
    }
    found
}

/// Those that set a variable of the root module, and that no environment reads.
fn unused_variable_files<'a>(root: Root, setup: &'a Setup, given: &[&Start]) -> Vec<&'a String> {
    let variables = &given[0].planned.program.config.root().variables;
    let read = given.iter().flat_map(|it| it.subject.variable_files());
    let from_first = |path: &str| match (path.starts_with('/'), root.first) {
        (false, Some(first)) => folder::join(first, &root.resolve(path)),
        (false, None) => root.resolve(path),
        (true, _) => folder::join(path, ""),
    };
    let read = Vec::from_iter(read.map(from_first));
    let is_unused = |path: &&String| {
        let mut names = names_set_by(&root, path).into_iter();
        !read.contains(&from_first(path))
            && !is_example(path)
            && names.any(|name| variables.contains_key(&name))
    };
    setup.variable_files.iter().filter(is_unused).collect()
}

/// `prod`, for `env/prod.tfvars` and for `prod/terraform.tfstate`.
fn label(path: &str) -> &str {
    let mut stems = path.rsplit('/').filter_map(|step| step.split('.').next());
    stems.find(|stem| *stem != "terraform").unwrap_or_default()
}

fn uses_workspaces(start: &Start) -> bool {
    let (config, root) = (&start.planned.program.config, start.subject.folder());
    let backend = config.root().settings.backend.as_ref();
    let reads_it = |folder: &String| {
        let names = config::module_files(&root, folder).into_iter();
        let mut texts = names.filter_map(|name| text_of(&root, &folder::join(folder, &name)));
        texts.any(|text| text.contains("terraform.workspace"))
    };
    let mut folders = config.modules.iter().map(|module| &module.folder);
    backend.is_none_or(|backend| backend.workspace.is_none())
        && (start
            .workspace()
            .is_some_and(|name| name != DEFAULT_WORKSPACE)
            || folders.any(|folder| !folder.starts_with(".terraform/") && reads_it(folder)))
}

/// None for a state with no objects, which has nothing to lose. One that cannot be read may have
/// some.
fn lineage_in_use(root: Root, path: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Outline {
        lineage: String,
        resources: Vec<serde::de::IgnoredAny>,
    }
    match serde_json::from_slice::<Outline>(&root.read(path)?) {
        Ok(state) => (!state.resources.is_empty()).then_some(state.lineage),
        Err(_) => Some(path.to_owned()),
    }
}
