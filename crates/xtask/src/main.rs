//! `cargo xtask`: builds, serves and tests the project, and installs what that needs.

mod bench;
mod checks;
mod shell;
mod tools;

use anyhow::Result;
use checks::Stage;
use clap::Parser;
use shell::Shell;
use std::env;
use std::process::ExitCode;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Builds, serves and tests planlab")]
enum Task {
    /// Build the site and serve it on localhost, rebuilding when a file changes
    Serve {
        /// Passed on to `trunk serve`, such as `--port 3000` or `--open`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        trunk_arguments: Vec<String>,
    },
    /// Check formatting, run the linters, then the Rust tests and the browser tests
    Test {
        /// Run only these stages
        stages: Vec<Stage>,
    },
    /// Build the release site into dist/, and pack it as target/planlab-site.tar.gz
    Dist,
    /// Install the build tools, and print a PATH under which plain `trunk` works
    Tools,
    /// Record real Terraform's plan for each lesson sample that is new or has changed
    Record,
    /// Measure planlab beside real Terraform
    Bench {
        /// Run only these parts
        parts: Vec<bench::Part>,
    },
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    let mut shell = Shell::new()?;
    match task {
        Task::Serve { trunk_arguments } => {
            tools::install_for_site(&mut shell)?;
            shell::run(shell.command("trunk serve")?.args(trunk_arguments))
        }
        Task::Test { stages } => checks::run(&mut shell, &stages),
        Task::Dist => {
            dist(&mut shell)?;
            shell.run("tar -czf target/planlab-site.tar.gz -C dist .")
        }
        Task::Tools => {
            tools::install_for_site(&mut shell)?;
            println!("{}", env::join_paths(shell.path())?.display());
            Ok(())
        }
        Task::Record => record(&shell),
        Task::Bench { parts } => bench::run(&mut shell, &parts),
    }
}

fn dist(shell: &mut Shell) -> Result<()> {
    tools::install_for_site(shell)?;
    shell.run("trunk build --release")
}

fn record(shell: &Shell) -> Result<()> {
    let cases = shell::output(&mut shell.command(
        "cargo run --quiet --package planlab-lesson --features read lessons tests/recorded/lessons",
    )?)?;
    if cases.is_empty() {
        eprintln!("Every sample has a recording.");
        return Ok(());
    }
    shell.run("bash tests/oracle/setup")?;
    shell::run(
        shell
            .command("python3 tests/oracle/record")?
            .args(cases.lines()),
    )
}
