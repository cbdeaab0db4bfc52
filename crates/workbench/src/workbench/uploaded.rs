//! A workbench with files that the reader uploaded, and the preview of them with `for_each`.

use super::{Side, Workbench, new_project};
use crate::file_names::is_code;
use crate::{ForEachVersion, HistoryStep, SampleHistory, Snapshot, StateFiles};
use planlab_core::{Message, Setup};
use planlab_lesson::{Files, Ids, Sample, Style, Variant};
use std::sync::Arc;

/// Where the reader's own files came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// The folder of the upload that Terraform runs in. Paths on the workbench start from it.
    pub root: String,
    /// The name of the folder or the zip. It is empty for single files, and is not saved.
    pub name: String,
    /// Every state that was brought in.
    pub states: StateFiles,
    /// Those of them that might be this configuration's.
    pub choices: Vec<String>,
    /// The one that is planned against.
    pub state: Option<String>,
    pub setup: Setup,
    /// Whether there was a state, until the files were saved or shared without it.
    pub state_left_out: bool,
}

impl Workbench {
    pub fn own(origin: Origin, applied: Files, edited: Files, world: Arc<Snapshot>) -> Self {
        let is_at_the_top = |path: &&String| is_code(path) && !path.contains('/');
        let changed = edited.keys().find(|it| applied.get(*it) != edited.get(*it));
        let open_file = changed
            .or(edited.get_key_value("main.tf").map(|(path, _)| path))
            .or(edited.keys().find(is_at_the_top))
            .or(edited.keys().next());
        let mut workbench = Self::new(Arc::new(Sample {
            // No template's id has a space.
            id: "your files".into(),
            title: "Your files".into(),
            open_file: open_file.cloned().unwrap_or_default(),
            variants: vec![Variant {
                style: None,
                setup: Vec::new(),
                applied: applied.clone(),
                edited,
            }],
            ..Sample::default()
        }));
        workbench.set_history(&[SampleHistory {
            earlier: Vec::new(),
            last: HistoryStep {
                label: "As you brought it".into(),
                world,
                applied,
            },
            ids: Ids::new(),
        }]);
        workbench.origin = Some(origin);
        workbench.project = new_project();
        workbench
    }

    /// The same project with more files, or newer ones. Its timeline starts again from the present.
    pub fn continued(&self, origin: Origin, applied: Files, edited: Files) -> Self {
        let moment = &self.moments[self.now];
        let world = moment.sides[0].world.clone();
        let world = world.unwrap_or_else(Snapshot::without_state);
        let mut workbench = Self::own(origin, applied, edited, world);
        // The files that its state came from are no longer there to be checked.
        workbench.moments[0].is_private = moment.is_private || self.now > 0;
        Self {
            untouched: workbench.moments.clone(),
            project: self
                .origin
                .as_ref()
                .map_or(workbench.project, |_| self.project),
            inputs: self.inputs.clone(),
            typed: self.typed.clone(),
            last_plan: self.last_plan.clone(),
            ever_read: self.ever_read.clone(),
            deleted: self.deleted.clone(),
            ..workbench
        }
    }

    /// Whether a state was uploaded and no files yet. An empty main.tf then stands in for them.
    pub fn has_only_a_state(&self) -> bool {
        let has_states = self.origin.as_ref().is_some_and(|it| !it.states.is_empty());
        has_states && self.files().len() == 1 && self.files().values().all(String::is_empty)
    }

    /// None for a sample of a lesson, or a template.
    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    /// Whether some line sets `count`, so that the toggle has something to rewrite.
    pub fn uses_count(&self) -> bool {
        is_written_with(self.files(), Style::Count)
    }

    /// The label of a variant's column: its style, or that it has been migrated to `for_each`.
    pub fn tag(&self, variant: usize) -> Option<&'static str> {
        let style = self.style(variant)?;
        let has = |style| {
            self.side(variant)
                .is_some_and(|side| is_written_with(&side.edited, style))
        };
        let has_migrated = style == Style::Count && !has(Style::Count) && has(Style::ForEach);
        Some(if has_migrated {
            "count, migrated"
        } else {
            style.name()
        })
    }

    /// Whether the toggle asks for a side that the sample does not have.
    pub fn wants_preview(&self) -> bool {
        self.sample.variants.len() == 1 && self.only != Some(0)
    }

    /// Whether a variant is only worked out from the other, and so cannot be changed.
    pub fn is_preview(&self, variant: usize) -> bool {
        variant >= self.sample.variants.len()
    }

    /// While there is a preview: why some of its blocks keep `count`.
    pub fn obstacles(&self) -> Option<&[Message]> {
        Some(&self.preview.as_ref()?.obstacles)
    }

    pub(super) fn is_rewritten(&self, path: &str) -> bool {
        let mut paths = self.preview.iter().flat_map(|preview| &preview.paths);
        paths.any(|it| it == path)
    }

    /// Whether the other workbench has all of this one's text, and its state.
    pub fn is_contained_in(&self, other: &Workbench) -> bool {
        let is_kept = |(path, text): (&String, &String)| {
            text.is_empty() || other.files().get(path) == Some(text)
        };
        let world = |workbench: &Workbench| Some(workbench.side(0)?.world.as_ref()?.saved.clone());
        let brought = other
            .origin
            .iter()
            .flat_map(|origin| origin.states.values());
        let is_state_kept = world(self).is_none_or(|saved| {
            saved.state.is_empty()
                || brought.into_iter().any(|text| **text == saved.state)
                || Some(saved) == world(other)
        });
        self.moments.len() == 1 && self.files().iter().all(is_kept) && is_state_kept
    }

    /// Notes whether the other workbench is a newer copy of the same upload, with all that was typed here.
    pub fn note_if_superseded_by(&mut self, other: &Workbench) {
        let origins = self.origin.as_ref().zip(other.origin.as_ref());
        let is_same_upload = origins.is_some_and(|(old, new)| {
            let is_same_folder =
                !old.name.is_empty() && (&old.name, &old.root) == (&new.name, &new.root);
            self.project == other.project
                || is_same_folder && self.files().keys().eq(other.files().keys())
        });
        let latest = &self.moments[self.moments.len() - 1].sides[0].edited;
        let is_kept = |path: &String| {
            [self.files(), latest]
                .iter()
                .all(|files| files.get(path) == other.files().get(path))
        };
        self.is_superseded = is_same_upload && !self.is_from_link && self.typed.iter().all(is_kept);
    }

    pub fn clear_superseded(&mut self) {
        self.is_superseded = false;
    }

    pub fn set_preview(&mut self, rewritten: ForEachVersion) {
        if self.wants_preview() {
            self.preview = Some(Preview {
                side: Side {
                    world: Some(rewritten.world),
                    applied: rewritten.applied,
                    edited: rewritten.edited,
                    apply: None,
                },
                paths: rewritten.paths,
                obstacles: rewritten.obstacles,
            });
            self.keep_a_document_open();
        }
    }
}

fn is_written_with(files: &Files, style: Style) -> bool {
    let sets_it = |line: &str| {
        let rest = line.trim_start().strip_prefix(style.name());
        rest.is_some_and(|rest| rest.trim_start().starts_with('='))
    };
    let mut files = files.iter();
    files.any(|(path, text)| is_code(path) && text.lines().any(sets_it))
}

/// The only variant, had it been written with `for_each`.
#[derive(Clone, Debug)]
pub(super) struct Preview {
    pub side: Side,
    /// The files that were rewritten. The rest are shared.
    paths: Vec<String>,
    obstacles: Vec<Message>,
}
