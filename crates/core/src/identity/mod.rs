//! Decides which existing object each address now asks for, and how surely.
//!
//! Explanations and repairs both ask here, so that they cannot disagree. It needs only a plan's
//! changes: `shift` follows values along one block, and `rename` looks between blocks.

pub mod holdings;
pub mod objects;
mod pairing;
mod rename;
pub mod series;
mod shift;

pub use pairing::{Certainty, Fate, Match, Pair, Pairing, pairs};
