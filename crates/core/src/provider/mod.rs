//! What providers know.

mod schema;

pub use schema::*;
