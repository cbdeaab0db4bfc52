//! Text to syntax tree.

mod input;
mod json;
mod lower;
mod native;
mod outline;
mod reference;
mod screen;
mod stray;
mod template;
#[cfg(test)]
mod tests;
mod token;
mod tree;

use input::Input;
pub use input::check_size;
pub use json::parse_json_body;
pub use native::{parse_body, parse_expression, parse_template};
pub use outline::{Entry, EntryId, Outline, WHOLE_TEXT};
pub use reference::{Reference, Target, constant_steps};
pub use token::is_name;
pub use tree::*;
