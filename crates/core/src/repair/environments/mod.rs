//! Code is shared by several environments: each has a state, variables and a workspace, and may
//! have a root module of its own. This finds those that a repair was not checked against.

mod callers;
mod root;
mod unchecked;

pub use callers::callers;
pub use root::Root;
pub use unchecked::{missing_state, refusal, unchecked, warning};
