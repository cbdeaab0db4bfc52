//! What the page and its workers know. Only `app` has signals and the DOM, and only `service` calls
//! the planner.

pub mod advice;
#[cfg(feature = "browser")]
pub mod app;
pub mod bench;
pub mod binary;
pub mod catalog;
pub mod desk;
pub mod draft;
pub mod file_names;
pub mod inputs;
pub mod link;
pub mod markup;
pub mod mentions;
pub mod outlook;
pub mod output;
pub mod picture;
pub mod protocol;
pub mod service;
pub mod terraform_output;
pub mod upload;
pub mod values;
pub mod wording;

#[cfg(test)]
mod fixtures;
