//! Real Terraform, from the oracle's install, with no network.

use super::measure::{self, Cost};
use super::workload::Case;
use crate::shell::Shell;
use anyhow::{Context, Result};
use std::env;
use std::path::PathBuf;

const RUNS: usize = 3;

/// What `terraform plan` costs, with its text output.
pub fn plan(shell: &Shell, case: &Case) -> Result<Cost> {
    shell.run("bash tests/oracle/setup")?;
    let oracle = env::var_os("PLANLAB_ORACLE")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache/planlab-oracle")))
        .context("there is no home folder")?;
    let mut command = shell.command("unshare --map-root-user --net")?;
    command
        .arg(oracle.join("conda/bin/terraform"))
        .args(["plan", "-no-color", "-input=false"])
        .current_dir(&case.folder)
        .env_clear()
        .env("HOME", &case.folder)
        .env("CHECKPOINT_DISABLE", "1");
    let [cost] = measure::medians([(command, &case.summary)], RUNS)?;
    Ok(cost)
}
