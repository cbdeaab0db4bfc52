//! Reads a plan that Terraform or OpenTofu made. `detect` says what kind of file some bytes are,
//! `json` turns a plan into the changes that our own planner makes, and `coverage` works out what
//! the plan leaves out.

mod coverage;
mod detect;
mod json;

pub use detect::{kind_of, text_of};
pub use json::import;
