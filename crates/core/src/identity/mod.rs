//! Decides which existing object each address now asks for, and how surely.
//!
//! Explanations and repairs both ask here, so that they cannot disagree. It needs only a plan's
//! changes: `shift` follows values along one block, and `rename` looks between blocks, with
//! `ties`, `holders`, `misplaced` and `retyped` for the cases that equal values do not settle.

pub mod entries;
mod holders;
pub mod holdings;
mod likeness;
mod misplaced;
pub mod objects;
mod pairing;
mod rename;
mod retyped;
mod search;
pub mod series;
mod shift;
mod ties;

pub use pairing::{Certainty, Fate, Match, Pair, Pairing, pairs};
pub use rename::are_members_of_one_block;
