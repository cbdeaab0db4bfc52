//! Repairs. Of the options, only variables and `-refresh` count: a repair is planned whole.

use super::{Engine, ImportedPlan, Refusal, World};
use crate::folder::Folder;
use crate::plan::PlanOptions;
use crate::repair::{self, Subject};
use crate::report::{ChangedFile, Message, Repair};
use std::rc::Rc;

/// A configuration and its edit, had they been written with `for_each`.
#[non_exhaustive]
pub struct Restyled {
    /// To lay over the files that were applied.
    pub applied: Vec<ChangedFile>,
    /// To lay over the edited files.
    pub edited: Vec<ChangedFile>,
    /// The same objects, at their keys.
    pub world: World,
    /// Why some blocks keep `count`.
    pub obstacles: Vec<Message>,
}

impl Engine {
    /// Rewrites a resource or module call from `count` to `for_each`, with the blocks that are
    /// tied to it, and moves their objects. Keys in the address are ignored.
    pub fn migrate(
        &self,
        files: &dyn Folder,
        world: &World,
        options: &PlanOptions,
        address: &str,
    ) -> Result<Repair, Refusal> {
        repair::migrate(self.subject(files, world, options), address)
    }

    /// The `moved` blocks that keep objects whose address has changed, added to `moved.tf`.
    pub fn moves(
        &self,
        files: &dyn Folder,
        world: &World,
        options: &PlanOptions,
    ) -> Result<Repair, Refusal> {
        repair::moves(self.subject(files, world, options))
    }

    /// The `terraform state mv` commands that follow a shift, which `moved` cannot.
    pub fn renumber(
        &self,
        files: &dyn Folder,
        world: &World,
        options: &PlanOptions,
    ) -> Result<Repair, Refusal> {
        repair::renumber(self.subject(files, world, options))
    }

    /// Where the files that were applied are not known, pass the edited ones for both.
    pub fn as_for_each(
        &self,
        applied: &dyn Folder,
        edited: &dyn Folder,
        world: &World,
        options: &PlanOptions,
    ) -> Result<Restyled, Refusal> {
        let done = repair::restyle(
            self.subject(applied, world, options),
            self.subject(edited, world, options),
        )?;
        Ok(Restyled {
            applied: done.applied,
            edited: done.edited,
            obstacles: done.obstacles,
            world: World {
                state: Rc::new(done.state),
                cloud: world.cloud.clone(),
            },
        })
    }

    fn subject<'a>(
        &'a self,
        files: &'a dyn Folder,
        world: &'a World,
        options: &'a PlanOptions,
    ) -> Subject<'a> {
        Subject {
            files,
            state: &world.state,
            cloud: &world.cloud,
            schemas: &self.schemas,
            options,
        }
    }
}

impl ImportedPlan {
    /// The `moved` blocks that the plan alone calls for. Nothing confirms them.
    pub fn moves(&self) -> Repair {
        repair::moves_in_plan(&self.changes)
    }
}
