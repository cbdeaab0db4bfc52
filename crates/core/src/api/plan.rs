//! A finished plan, in each of the forms that it can be read in.

use crate::cloud::Cloud;
use crate::diagnostic::Sources;
use crate::plan::Planned;
use crate::render;
use crate::report::{Message, Row, Summary};
use std::rc::Rc;

pub struct Plan {
    pub(super) planned: Planned,
    pub(super) sources: Sources,
    pub(super) cloud: Rc<Cloud>,
}

impl Plan {
    pub fn summary(&self) -> Summary {
        render::summary(&self.planned.changes)
    }

    /// As `terraform show -no-color` prints it.
    pub fn text(&self) -> String {
        render::text(&self.planned.changes)
    }

    /// In the shape of `terraform show -json`. Like Terraform's, it holds sensitive values in full.
    pub fn json(&self) -> String {
        render::json(&self.planned.changes)
    }

    pub fn rows(&self) -> Vec<Row> {
        render::rows(&self.planned.changes, &self.sources)
    }

    /// Warnings and notes.
    pub fn messages(&self) -> Vec<Message> {
        super::messages(&self.sources, &self.planned.diagnostics)
    }
}
