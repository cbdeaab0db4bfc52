//! Reads a plan that Terraform or OpenTofu made, and works out how complete it is.

mod coverage;
mod detect;
mod json;

pub use detect::{kind_of, text_of};
pub use json::import;
