//! Lessons as plain data. With the `read` feature, `read_course` makes them from lesson folders;
//! docs/lessons.md gives the format.

mod claim;
mod lesson;
mod sample;

pub use claim::{Claim, Ids, Measure};
pub use lesson::{Block, Choice, Lesson, Prediction, Try};
pub use sample::{CardLine, Files, LineKind, Sample, SetupStep, Style, Variant, View};
