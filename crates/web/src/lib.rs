//! What the page and its worker know, apart from signals and the DOM. The `page` binary draws it;
//! the `worker` binary is the only one that links the planner.

pub mod advice;
pub mod bench;
pub mod catalog;
pub mod desk;
pub mod draft;
pub mod link;
pub mod outlook;
pub mod output;
pub mod picture;
pub mod protocol;
pub mod service;
pub mod upload;
pub mod values;
pub mod wording;

#[cfg(test)]
mod fixtures;
