//! What a folder says about how Terraform runs in it: its workspaces, variable files and states.

use crate::collections::Sort;
use crate::config::{self, Backend};
use crate::diagnostic::Sources;
use crate::folder::{self, Folder};
use crate::surroundings::DEFAULT_WORKSPACE;
use serde::{Deserialize, Serialize};

const DEFAULT_STATE: &str = "terraform.tfstate";
const WORKSPACES_FOLDER: &str = "terraform.tfstate.d";

/// Variable files and states are looked for this many folders down, as in `envs/prod/`.
const DEEPEST_SEARCH: usize = 2;

/// The inputs that a folder offers, besides its configuration. Paths start from the root module.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// From `.terraform/environment`, or from a `cloud` block that names one workspace.
    pub selected_workspace: Option<String>,
    /// Those that have a state in this folder.
    pub workspaces: Vec<String>,
    /// Those that Terraform reads only when `-var-file` names them.
    pub variable_files: Vec<String>,
    /// State files that belong to no workspace, such as `prod.tfstate`.
    pub other_states: Vec<String>,
    /// What keeps the state, if it is not kept in files: `s3`, `cloud`, `terragrunt` and so on.
    pub backend: Option<String>,
    default_state: String,
    workspaces_folder: String,
}

/// Where a workspace's state is kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StateLocation {
    /// The file does not exist until something is applied.
    File(String),
    /// In a backend of this kind.
    Remote(String),
}

impl Setup {
    /// A configuration with a mistake in it counts as having no backend block.
    pub fn of(files: &dyn Folder) -> Setup {
        let config = config::load_root(files, &mut Sources::default()).ok();
        let declared = config.as_ref().map(|config| &config.root().settings);
        Self::with_backend(files, declared.and_then(|it| it.backend.as_ref()))
    }

    pub(crate) fn with_backend(files: &dyn Folder, declared: Option<&Backend>) -> Setup {
        let backend = backend(files, declared);
        let argument = |name: &str, default: &str| match backend.arguments.get(name) {
            Some(path) if backend.kind == "local" && path.starts_with('/') => path.clone(),
            Some(path) if backend.kind == "local" => folder::join("", path),
            _ => default.to_owned(),
        };
        let mut setup = Setup {
            selected_workspace: selected_workspace(files, declared),
            default_state: argument("path", DEFAULT_STATE),
            workspaces_folder: argument("workspace_dir", WORKSPACES_FOLDER),
            backend: Some(backend.kind).filter(|kind| kind != "local"),
            ..Setup::default()
        };
        setup.search(files, "", 0);
        setup.variable_files.order();
        setup.other_states.order();
        let named = files.list(&setup.workspaces_folder);
        let named = named.iter().filter_map(|name| name.strip_suffix('/'));
        let has_state = |workspace: &&str| match setup.state_location(workspace) {
            StateLocation::File(path) => exists(files, &path),
            StateLocation::Remote(_) => false,
        };
        let all = [DEFAULT_WORKSPACE].into_iter().chain(named);
        let mut workspaces = Vec::from_iter(all.filter(has_state).map(str::to_owned));
        workspaces.order();
        Setup {
            workspaces,
            ..setup
        }
    }

    pub fn state_location(&self, workspace: &str) -> StateLocation {
        match &self.backend {
            Some(kind) => StateLocation::Remote(kind.clone()),
            None if workspace == DEFAULT_WORKSPACE => {
                StateLocation::File(self.default_state.clone())
            }
            None => StateLocation::File(format!(
                "{}/{workspace}/{DEFAULT_STATE}",
                self.workspaces_folder
            )),
        }
    }

    /// A subfolder with a configuration of its own keeps its files to itself.
    fn search(&mut self, files: &dyn Folder, at: &str, depth: usize) {
        let names = files.list(at);
        if depth > 0 && names.iter().any(|name| config::stem(name).is_some()) {
            return;
        }
        for name in names.iter().filter(|name| !name.starts_with('.')) {
            let path = folder::join(at, name);
            if name.ends_with('/') {
                if depth < DEEPEST_SEARCH && path != self.workspaces_folder {
                    self.search(files, &path, depth + 1);
                }
            } else if name.ends_with(".tfstate") && path != self.default_state {
                self.other_states.push(path);
            } else if (name.ends_with(".tfvars") || name.ends_with(".tfvars.json"))
                && (depth > 0 || !is_auto_loaded(name))
            {
                self.variable_files.push(path);
            }
        }
    }
}

/// Whether Terraform reads a variable file of the root module without being told to.
pub fn is_auto_loaded(name: &str) -> bool {
    let name = name.strip_suffix(".json").unwrap_or(name);
    name == "terraform.tfvars" || name.ends_with(".auto.tfvars")
}

pub fn selected_workspace(files: &dyn Folder, backend: Option<&Backend>) -> Option<String> {
    let selected = || {
        let text = String::from_utf8(files.read(".terraform/environment")?).ok()?;
        Some(text.trim().to_owned()).filter(|name| !name.is_empty())
    };
    backend
        .and_then(|backend| backend.workspace.clone())
        .or_else(selected)
}

/// The backend block, with what `terraform init -backend-config` added to it.
fn backend(files: &dyn Folder, declared: Option<&Backend>) -> Backend {
    let initialised = files
        .read(".terraform/terraform.tfstate")
        .and_then(|bytes| serde_json::from_slice::<serde_json::Value>(&bytes).ok())
        .unwrap_or_default();
    let initialised = &initialised["backend"];
    let mut backend = declared.cloned().unwrap_or_else(|| {
        let other = match exists(files, "terragrunt.hcl") {
            true => "terragrunt",
            false => "local",
        };
        Backend {
            kind: initialised["type"].as_str().unwrap_or(other).to_owned(),
            ..Backend::default()
        }
    });
    for name in ["path", "workspace_dir"] {
        if let Some(value) = initialised["config"][name].as_str() {
            backend.arguments.insert(name.into(), value.into());
        }
    }
    backend
}

/// Without reading it, since a state may be large.
fn exists(files: &dyn Folder, path: &str) -> bool {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    files.list(folder).iter().any(|found| found == name)
}
