//! Rewrites and moves that keep existing objects. Each is planned before it is offered.

mod confirm;
mod edits;
mod migrate;
mod moves;
mod renumber;
mod statements;

pub use migrate::{migrate, restyle};
pub use moves::{moves, moves_in_plan};
pub use renumber::renumber;

use crate::cloud::Cloud;
use crate::collections::HashMap;
use crate::config::{self, Config};
use crate::diagnostic::{Diagnostic, Sources};
use crate::folder::Folder;
use crate::plan::{self, PlanMode, PlanOptions, Planned, Program};
use crate::provider::Schemas;
use crate::render;
use crate::report::{Message, Summary};
use crate::state::State;
use edits::Overlay;
use std::rc::Rc;

type Outcome<T> = Result<T, Vec<Message>>;

/// What is to be repaired.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub files: &'a dyn Folder,
    pub state: &'a State,
    pub cloud: &'a Cloud,
    pub schemas: &'a Schemas,
    pub options: &'a PlanOptions,
}

/// The plan that a repair starts from.
struct Start {
    planned: Planned,
    /// Whether `prevent_destroy` had to be set aside to get it.
    is_refused: bool,
}

impl Subject<'_> {
    /// A repair must hold for the whole configuration, so no target or mode narrows its plans.
    fn plan(&self) -> Outcome<Planned> {
        self.plan_in(PlanMode::Normal, Vec::new(), |_| {})
    }

    /// `prevent_destroy` refuses the very plans that most need a repair.
    fn plan_unprotected(&self) -> Outcome<Planned> {
        self.plan_in(PlanMode::Normal, Vec::new(), unprotect)
    }

    fn plan_in(
        &self,
        mode: PlanMode,
        targets: Vec<String>,
        adjust: fn(&mut Config),
    ) -> Outcome<Planned> {
        let options = PlanOptions {
            mode,
            targets,
            replace: Vec::new(),
            ..self.options.clone()
        };
        let mut sources = Sources::default();
        Program::load(self.files, &options, self.state, self.schemas, &mut sources)
            .and_then(|mut program| {
                adjust(&mut program.config);
                plan::plan(program, self.files, self.state, self.cloud, self.schemas)
            })
            .map_err(|errors| errors.iter().map(|error| sources.message(error)).collect())
    }

    fn start(&self) -> Outcome<Start> {
        if !config::has_files(self.files) {
            return Err(vec![Message::error(
                "No configuration files",
                "There is no .tf or .tf.json file in this folder.",
            )]);
        }
        let ordinary = self.plan();
        Ok(Start {
            is_refused: ordinary.is_err(),
            planned: ordinary.or_else(|_| self.plan_unprotected())?,
        })
    }
}

impl Start {
    fn summary(&self) -> Option<Summary> {
        (!self.is_refused).then(|| render::summary(&self.planned.changes))
    }
}

fn unprotect(config: &mut Config) {
    // Calls of one folder share their declarations, which can change only while they are held once.
    let mut by_folder = HashMap::default();
    for module in &mut config.modules {
        by_folder.insert(module.folder.clone(), std::mem::take(&mut module.declared));
    }
    for declared in by_folder.values_mut().filter_map(Rc::get_mut) {
        for resource in declared.resources.values_mut() {
            resource.lifecycle.prevent_destroy = false;
        }
    }
    for module in &mut config.modules {
        module.declared = by_folder[&module.folder].clone();
    }
}

fn note(summary: &str, detail: impl Into<String>) -> Message {
    Diagnostic::note(None, summary).detail(detail).unplaced()
}

/// `a, b, c and 4 more`
fn some_of<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let mut items = items.into_iter();
    let shown: Vec<_> = items
        .by_ref()
        .take(5)
        .map(|item| item.to_string())
        .collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
