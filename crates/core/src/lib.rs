//! A Terraform planner with no I/O, clock or randomness.

mod address;
mod diagnostic;
mod diff;
mod eval;
mod folder;
mod limits;
mod plan;
mod provider;
mod render;
mod report;
mod syntax;
mod value;

pub use folder::Folder;
pub use report::*;
