//! Expressions to values.

mod access;
mod conditional;
mod console;
mod context;
mod equality;
mod evaluator;
mod functions;
mod loops;
mod operators;
mod template;
mod types;

pub use console::console_text;
pub use context::{Context, Scope};
pub use functions::{Arguments, Function, Kind, Param};
