//! Runs the target that `FUZZ_TARGET` names. One program for all spares a link for each.

#![no_main]

use planlab_fuzz::{TARGETS, Target};
use std::sync::LazyLock;

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let chosen = std::env::var("FUZZ_TARGET").unwrap_or_default();
    let target = TARGETS.iter().find(|(name, _)| *name == chosen);
    target.expect("FUZZ_TARGET names a target").1
});

libfuzzer_sys::fuzz_target!(|text: &str| TARGET(text));
