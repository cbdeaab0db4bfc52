//! Decides which existing object each address now asks for, and how surely.
//!
//! Explanations and repairs both ask here, so that they cannot disagree. It needs only a plan's
//! changes: `shift` follows values along one block, and `rename` looks between blocks, with
//! `ties`, `holders`, `misplaced` and `retyped` for the cases that equal values do not settle.

mod ambiguity;
mod dependants;
pub mod entries;
mod likeness;
mod misplaced;
mod pairing;
mod rename;
mod retyped;
mod search;
pub mod series;
mod shift;

use crate::objects;
pub use pairing::{Certainty, Fate, Match, Pair, Pairing, pairs, pairs_in};
pub use rename::are_members_of_one_block;
