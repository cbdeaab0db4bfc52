//! What a whole process costs, from its start to its exit.

use crate::shell;
use anyhow::{Result, ensure};
use std::fmt;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Cost {
    pub time: Duration,
    /// Peak resident memory. Linux reports at least that of the process which started it.
    pub bytes: u64,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mebibytes = self.bytes as f64 / f64::from(1 << 20);
        write!(f, "{:.1?} and {mebibytes:.0} MiB", self.time)
    }
}

/// The median cost of each command, which must print the summary beside it. They take turns, so
/// that a busy moment slows them alike.
pub fn medians<const N: usize>(
    mut commands: [(Command, &str); N],
    runs: usize,
) -> Result<[Cost; N]> {
    let mut costs = [const { Vec::new() }; N];
    for (command, summary) in &mut commands {
        check(command, summary)?;
    }
    for _ in 0..runs {
        for ((command, _), costs) in commands.iter_mut().zip(&mut costs) {
            costs.push(once(command)?);
        }
    }
    Ok(costs.map(|mut costs| {
        costs.sort_by_key(|cost| cost.time);
        costs[runs / 2]
    }))
}

/// Keeps an error, or another plan, from being timed. It also warms the file cache.
fn check(command: &mut Command, summary: &str) -> Result<()> {
    let printed = shell::output(command.stdout(Stdio::piped()))?;
    ensure!(
        printed.lines().any(|line| line == summary),
        "{command:?} did not print: {summary}"
    );
    Ok(())
}

fn once(command: &mut Command) -> Result<Cost> {
    let start = Instant::now();
    let done = command.stdout(Stdio::null()).spawn()?.wait4()?;
    let time = start.elapsed();
    ensure!(done.status.success(), "{command:?} failed");
    Ok(Cost {
        time,
        bytes: done.rusage.maxrss,
    })
}
