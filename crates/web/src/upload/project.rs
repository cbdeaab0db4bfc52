//! Whether an upload adds to the project in hand or starts another, and the bench that follows.

use super::Sorted;
use crate::bench::{Bench, Origin};
use crate::file_names::{is_code, is_optional_variable_file};
use crate::mentions::block_labels;
use crate::protocol::{Scene, Snapshot};
use planlab_core::Setup;
use planlab_lesson::Files;
use std::collections::BTreeSet;
use std::sync::Arc;

impl Sorted {
    /// Whether this adds to the bench. If not, it gets none of that one's files, states or inputs.
    pub fn joins(&self, bench: &Bench) -> bool {
        if !self.files.keys().any(|path| is_code(path)) {
            // An untouched template has nothing to do with the reader's state.
            return bench.origin().is_some() || self.states.is_empty() || bench.is_touched();
        }
        let is_addition = self.project.is_none() && !self.is_another_project(bench.files());
        let is_only_modules = self.files.keys().all(|path| path.contains('/'));
        bench.awaits_configuration() || is_addition && (bench.origin().is_some() || is_only_modules)
    }

    /// Single files with the usual names, or their own state, and not one block in common.
    fn is_another_project(&self, files: &Files) -> bool {
        let overwrites = self
            .files
            .keys()
            .any(|it| is_code(it) && files.contains_key(it));
        let [ours, theirs] = [&self.files, files].map(root_blocks);
        (overwrites || !self.states.is_empty())
            && !ours.is_empty()
            && !theirs.is_empty()
            && ours.is_disjoint(&theirs)
    }

    /// The files and states as they will stand, for the planner to say where each state belongs.
    pub fn scene_for_setup(&self, bench: &Bench) -> Scene {
        let next = self.lay_over(bench);
        Scene {
            files: next.files().clone(),
            other_states: next
                .origin()
                .map(|it| it.states.clone())
                .unwrap_or_default(),
            ..Scene::default()
        }
    }

    /// The bench that follows `bench`. `evident` is the [`Self::evident_state`], once it is read.
    pub fn bench_after(
        &self,
        bench: &Bench,
        setup: Setup,
        evident: Option<(String, Arc<Snapshot>)>,
    ) -> Bench {
        let mut next = self.lay_over(bench);
        let choices = self.state_choices(&setup);
        let is_in_doubt = !choices.is_empty();
        next.offer_states(setup, choices);
        match evident {
            Some((name, world)) => next.use_state(Some(&name), world),
            None if is_in_doubt => next.use_state(None, Snapshot::without_state()),
            None => {}
        }
        next
    }

    /// A newer copy of a file shows as an edit to the older.
    fn lay_over(&self, bench: &Bench) -> Bench {
        let joined = Some(bench).filter(|bench| self.joins(bench));
        let side = joined
            .filter(|it| !it.awaits_configuration())
            .and_then(|it| it.side(0));
        let (mut applied, mut edited) = side.map_or_else(Default::default, |it| {
            (it.applied.clone(), it.draft.clone())
        });
        for (path, text) in &self.files {
            applied.entry(path.clone()).or_insert_with(|| text.clone());
            edited.insert(path.clone(), text.clone());
        }
        if edited.is_empty() {
            edited.insert("main.tf".into(), String::new());
        }
        let mut origin: Origin = joined.and_then(Bench::origin).cloned().unwrap_or_default();
        origin.states.extend(self.states.clone());
        if let Some((name, root)) = &self.project {
            (origin.name, origin.root) = (name.clone(), root.clone());
        }
        let mut next = match joined {
            Some(bench) => bench.continued(origin, applied, edited),
            None => Bench::own(origin, applied, edited, Snapshot::without_state()),
        };
        // A variable file that comes all by itself is meant to be used.
        if let [path] = Vec::from_iter(self.files.keys())[..]
            && is_optional_variable_file(path)
            && next.inputs().variable_files.is_empty()
        {
            next.change_inputs(|inputs| inputs.variable_files.push(path.clone()));
        }
        next
    }
}

fn root_blocks(files: &Files) -> BTreeSet<&str> {
    let code = files
        .iter()
        .filter(|(path, _)| is_code(path) && !path.contains('/'));
    code.flat_map(|(_, text)| block_labels(text, "resource").chain(block_labels(text, "module")))
        .collect()
}
