//! Sorts what the reader pasted, picked or dropped into a configuration, a state and a plan.
//! A state or a plan never joins the files, so it cannot be downloaded with them.

mod paths;

pub(crate) use paths::folder_of;
pub use paths::for_download;

use crate::bench::{Bench, Origin};
use crate::protocol::Snapshot;
use paths::{common_folder, relative};
use planlab_core::{FileKind, Message};
use planlab_lesson::Files;
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Clone, Debug)]
struct Entry {
    path: String,
    bytes: Vec<u8>,
    /// Given by itself, and so meant. What comes in a folder may be there by chance.
    is_loose: bool,
}

#[derive(Clone, Debug)]
pub struct Upload(Vec<Entry>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named {
    pub name: String,
    pub text: Arc<str>,
}

#[derive(Debug, Default)]
pub struct Sorted {
    pub files: Files,
    pub state: Option<Named>,
    pub plan: Option<Named>,
    /// Files of no use to a plan, such as pictures and backups of the state.
    pub left_out: Vec<String>,
    pub refusals: Vec<Message>,
    /// For a whole project, the folder in it that Terraform runs in.
    root: Option<String>,
}

impl Upload {
    /// The path of a file in a folder or a zip starts with the name of that.
    pub fn new(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        let entry = |(path, bytes): (String, Vec<u8>)| Entry {
            is_loose: !path.contains('/'),
            path,
            bytes,
        };
        let mut entries: Vec<Entry> = files.into_iter().map(entry).collect();
        let has_loose_code = entries.iter().any(|it| it.is_loose && is_code(&it.path));
        let mut packed: Vec<&mut Entry> = entries.iter_mut().filter(|it| !it.is_loose).collect();
        if !has_loose_code && packed.iter().any(|it| is_code(&it.path)) {
            let top = common_folder(packed.iter().map(|it| it.path.as_str())).len();
            for entry in &mut packed {
                entry.path.drain(..top);
            }
        }
        // What was meant comes first, and a state before its backup.
        entries.sort_by_key(|it| (!it.is_loose, it.path.ends_with(".backup"), it.path.clone()));
        Self(entries)
    }

    /// Names the text by what it holds, and never as one of the `taken` files.
    pub fn pasted(text: &str, taken: &Files) -> Self {
        let is_content = |line: &&str| !line.is_empty() && !line.starts_with(['#', '/', '*']);
        let first = text.lines().map(str::trim).find(is_content).unwrap_or("");
        let assigns = first
            .split_once('=')
            .is_some_and(|(name, _)| !name.contains('{'));
        let is_json = first.starts_with('{');
        let ending = match FileKind::of(text.as_bytes()) {
            FileKind::State => "tfstate",
            FileKind::Other if !is_json && assigns => "auto.tfvars",
            FileKind::Other if !is_json => "tf",
            FileKind::Other if is_valid_json(text.as_bytes()) => "tf.json",
            _ if is_json => "json",
            _ => "txt",
        };
        let mut name = format!("pasted.{ending}");
        for number in 2.. {
            if !taken.contains_key(&name) {
                break;
            }
            name = format!("pasted-{number}.{ending}");
        }
        Self::new([(name, text.into())])
    }

    /// The folders that Terraform might be run in, each ending in a slash. The top is empty.
    pub fn roots(&self) -> Vec<String> {
        let code = self.0.iter().filter(|it| is_code(&it.path));
        let folders: BTreeSet<&str> = code.map(|it| folder_of(&it.path)).collect();
        if folders.is_empty() || folders.contains("") {
            return vec![String::new()];
        }
        let is_module = |folder: &str| folder.split('/').any(|step| step == "modules");
        let only_modules = folders.iter().all(|it| is_module(it));
        let roots = folders
            .into_iter()
            .filter(|it| only_modules || !is_module(it));
        roots.map(str::to_owned).collect()
    }

    pub fn sort(self, root: &str) -> Sorted {
        let is_project = self.0.iter().any(|it| !it.is_loose && is_code(&it.path));
        let mut sorted = Sorted {
            root: is_project.then(|| root.to_owned()),
            ..Sorted::default()
        };
        for entry in &self.0 {
            let is_near = !is_project || folder_of(&entry.path) == root;
            let found = FileKind::of(&entry.bytes);
            let taken = match wanted_kind(entry, found) {
                None => sorted.take_file(entry, root),
                Some(FileKind::State) if entry.is_loose || is_near => {
                    take(&mut sorted.state, FileKind::State, entry, found)
                }
                Some(FileKind::Plan) if entry.is_loose || !is_project => {
                    take(&mut sorted.plan, FileKind::Plan, entry, found)
                }
                Some(_) => Ok(false),
            };
            match taken {
                Ok(true) => {}
                Ok(false) => sorted.left_out.push(entry.path.clone()),
                Err(messages) => sorted.refusals.extend(about(&entry.path, messages)),
            }
        }
        sorted
    }
}

impl Sorted {
    fn take_file(&mut self, entry: &Entry, root: &str) -> Result<bool, Vec<Message>> {
        let Some(text) = str::from_utf8(&entry.bytes)
            .ok()
            .filter(|it| !it.contains('\0'))
        else {
            if !entry.is_loose && !is_terraform(&entry.path) {
                return Ok(false);
            }
            let detail = match FileKind::of(&entry.bytes) {
                FileKind::Utf16 => {
                    "It is UTF-16 text, and Terraform reads only UTF-8. Save it as that."
                }
                _ => "It is not UTF-8 text, and only text is read here.",
            };
            return Err(vec![Message::error("This file cannot be read", detail)]);
        };
        let root = if entry.is_loose { "" } else { root };
        let path = relative(root, &entry.path);
        self.files.entry(path).or_insert_with(|| text.to_owned());
        Ok(true)
    }

    /// What goes on the bench, in a sentence.
    pub fn contents(&self) -> String {
        let files = match self.files.len() {
            0 => None,
            1 => self.files.keys().next().cloned(),
            many => Some(format!("{many} files")),
        };
        let parts = files
            .into_iter()
            .chain(self.state.as_ref().map(|_| "a state".into()));
        format!("Read {}.", Vec::from_iter(parts).join(" and "))
    }

    /// Whether this adds to the bench, rather than starting afresh. An untouched template has
    /// nothing to do with the reader's configuration or state.
    pub fn joins(&self, bench: &Bench) -> bool {
        let has_code = self.files.keys().any(|path| is_code(path));
        bench.origin().is_some() || !has_code && (self.state.is_none() || bench.is_touched())
    }

    /// The bench that follows `bench`. A newer copy of a file shows as an edit to the older.
    pub fn lay_over(&self, bench: &Bench, world: Arc<Snapshot>) -> Bench {
        let origin = bench.origin().cloned().unwrap_or_default();
        let (mut applied, mut edited) = match bench.side(0) {
            Some(side) if self.joins(bench) && self.root.is_none() => {
                (side.applied.clone(), side.draft.clone())
            }
            _ => Default::default(),
        };
        for files in [&mut applied, &mut edited] {
            files.retain(|path, text| !(is_code(path) && text.is_empty()));
        }
        for (path, text) in &self.files {
            applied.entry(path.clone()).or_insert_with(|| text.clone());
            edited.insert(path.clone(), text.clone());
        }
        if edited.is_empty() {
            edited.insert("main.tf".into(), String::new());
        }
        let origin = Origin {
            root: self.root.clone().unwrap_or(origin.root),
            state: self
                .state
                .as_ref()
                .map(|it| it.name.clone())
                .or(origin.state),
            state_left_out: origin.state_left_out && self.state.is_none(),
        };
        Bench::own(origin, applied, edited, world)
    }
}

/// Names the file that the messages are about.
pub fn about(name: &str, mut messages: Vec<Message>) -> Vec<Message> {
    for message in &mut messages {
        message.summary = format!("{name}: {}", message.summary);
    }
    messages
}

/// Fills an empty place with the entry's text, or gives the core's reason why it does not fit.
fn take(
    place: &mut Option<Named>,
    wanted: FileKind,
    entry: &Entry,
    found: FileKind,
) -> Result<bool, Vec<Message>> {
    if place.is_some() {
        return Ok(false);
    }
    let text = match str::from_utf8(&entry.bytes) {
        // Asking the core would read a large file through once more.
        Ok(text) if found == wanted => text,
        _ => wanted.text(&entry.bytes)?,
    };
    *place = Some(Named {
        text: text.into(),
        name: entry.path.clone(),
    });
    Ok(true)
}

/// `State` or `Plan`, for a file that is one or was meant to be.
fn wanted_kind(entry: &Entry, found: FileKind) -> Option<FileKind> {
    let name = entry.path[folder_of(&entry.path).len()..].to_lowercase();
    let is_suspect = entry.is_loose || name.contains("state") || name.contains("plan");
    let is_cut_short = || is_suspect && name.ends_with(".json") && !is_valid_json(&entry.bytes);
    match found {
        FileKind::State | FileKind::OldState | FileKind::BackendSettings => Some(FileKind::State),
        FileKind::Plan | FileKind::BinaryPlan | FileKind::PlanLog => Some(FileKind::Plan),
        _ if is_terraform(&name) => None,
        _ if name.contains(".tfstate") => Some(FileKind::State),
        FileKind::Other if !is_cut_short() => None,
        FileKind::Empty if !entry.is_loose => None,
        _ if name.contains("state") => Some(FileKind::State),
        _ => Some(FileKind::Plan),
    }
}

fn is_valid_json(bytes: &[u8]) -> bool {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    serde_json::from_slice::<serde::de::IgnoredAny>(bytes).is_ok()
}

fn is_code(path: &str) -> bool {
    path.trim_end_matches(".json").ends_with(".tf")
}

fn is_terraform(path: &str) -> bool {
    is_code(path) || holds_variables(path)
}

pub(crate) fn holds_variables(path: &str) -> bool {
    path.trim_end_matches(".json").ends_with(".tfvars")
}

/// False for a state or a plan, which may have been pasted into a file.
pub(crate) fn is_configuration(text: &str) -> bool {
    let kind = FileKind::of(text.as_bytes());
    matches!(kind, FileKind::Other | FileKind::Empty | FileKind::PlanText)
}

#[cfg(test)]
mod tests;
