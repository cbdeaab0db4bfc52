//! What the page can ask of the planner, and the service that answers.
//!
//! Each of the [`requests`] is a type of its own, with its own answer type. The page sends them to
//! a web worker that runs main.rs. The build and the tests call [`Request::answer`] directly.

mod catalog;
mod folder;
pub mod message;
pub mod requests;
mod service;

pub use catalog::{GrowingCatalog, StartingFacts};
pub use message::Request;
pub use service::Service;
