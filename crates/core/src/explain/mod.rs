//! Why a plan does what it does, and which of its victims are bystanders.

mod holdings;
mod objects;
mod pairing;
mod rename;
mod series;
mod shift;

pub use pairing::{Match, Pair, pairs};
