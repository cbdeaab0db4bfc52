//! Text to syntax tree.

mod reference;
mod tree;

pub use reference::{Reference, Target, constant_steps};
pub use tree::*;
