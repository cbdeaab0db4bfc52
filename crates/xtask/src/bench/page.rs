//! The page's benchmarks, which are in tests/browser/bench.

use super::measure::Cost;
use super::workload::Case;
use crate::checks;
use crate::shell::{self, Shell};
use anyhow::Result;

pub fn run(shell: &mut Shell, fleet: &Case, terraform: Cost) -> Result<()> {
    let milliseconds = terraform.time.as_millis().to_string();
    shell::run(
        checks::playwright(shell)?
            .args(["--config", "playwright.bench.ts"])
            .env("PLANLAB_FLEET", &fleet.folder)
            .env("PLANLAB_FLEET_SUMMARY", &fleet.summary)
            .env("PLANLAB_TERRAFORM_MS", milliseconds),
    )
}
