//! Configuration and state to changes.

mod change;

pub use change::*;
