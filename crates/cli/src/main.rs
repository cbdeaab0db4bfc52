//! The `planlab` command. It parses the arguments, reads the files, calls `planlab-core` and prints
//! the result.

// These macros panic when their stream is closed or full.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod disk;
mod environments;
mod explain;
mod failure;
mod repair;
mod subject;
mod write;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use environments::{AllEnvironments, EnvironmentFlags};
use failure::Failure;
use planlab_core::Engine;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use subject::Flags;

/// Planning is mostly small allocations, at which this is much quicker than the C library.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Prints the plan that Terraform would, with no providers and no cloud.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Plan the configuration in a folder
    Plan {
        dir: PathBuf,
        #[command(flatten)]
        flags: Flags,
        /// Print the shape of `terraform show -json`
        #[arg(long)]
        json: bool,
    },
    /// Say which changes of a plan are collateral, and why each happens
    Explain(explain::Explain),
    /// Print the moved blocks that keep existing objects
    Moves {
        dir: PathBuf,
        #[command(flatten)]
        flags: Flags,
        #[command(flatten)]
        environments: EnvironmentFlags,
    },
    /// Rewrite a resource or module call from count to for_each, and print the diff
    Migrate {
        dir: PathBuf,
        /// Such as aws_instance.web or module.disk
        address: String,
        #[command(flatten)]
        flags: Flags,
        #[command(flatten)]
        environments: EnvironmentFlags,
        /// Change the files instead
        #[arg(long)]
        write: bool,
    },
    /// Evaluate one expression from standard input, as `terraform console` does
    Console {
        /// A configuration whose variables, locals and resources it may read
        dir: Option<PathBuf>,
        #[command(flatten)]
        flags: Flags,
    },
}

impl Command {
    fn wants_json(&self) -> bool {
        matches!(
            self,
            Self::Plan { json: true, .. } | Self::Explain(explain::Explain { json: true, .. })
        )
    }

    /// What goes to standard output.
    fn run(&self, matches: &ArgMatches) -> Result<String, Failure> {
        let engine = Engine::new(planlab_providers::Builtin);
        match self {
            Self::Plan { dir, flags, json } => {
                let subject = leak(flags.subject(&engine, Some(dir), matches)?);
                let plan = leak(engine.plan(&*subject.files, &subject.world, &subject.options)?);
                failure::print_messages(&plan.messages());
                Ok(if *json {
                    plan.json() + "\n"
                } else {
                    plan.text()
                })
            }
            Self::Explain(explain) => explain.run(&engine, matches),
            Self::Moves {
                dir,
                flags,
                environments,
            } => repair::moves(
                &engine,
                AllEnvironments::read(&engine, dir, flags, environments, matches)?,
            ),
            Self::Migrate {
                dir,
                address,
                flags,
                environments,
                write,
            } => {
                let all = AllEnvironments::read(&engine, dir, flags, environments, matches)?;
                repair::migrate(&engine, all, address, write.then_some(dir))
            }
            Self::Console { dir, flags } => {
                let subject = flags.subject(&engine, dir.as_deref(), matches)?;
                let expression = io::read_to_string(io::stdin())
                    .map_err(|error| Failure::io("standard input", &error))?;
                Ok(engine.evaluate(
                    &*subject.files,
                    &subject.world,
                    &subject.options,
                    &expression,
                )? + "\n")
            }
        }
    }
}

/// Never frees a value. Freeing a large plan takes time, and the process is about to end.
fn leak<'a, T>(value: T) -> &'a T {
    Box::leak(Box::new(value))
}

fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let command = Cli::from_arg_matches(&matches)
        .unwrap_or_else(|error| error.exit())
        .command;
    let (output, code) = match command.run(
        matches
            .subcommand()
            .map_or(&matches, |(_, matches)| matches),
    ) {
        Ok(output) => (output, ExitCode::SUCCESS),
        Err(failure) if command.wants_json() => (failure.json(), ExitCode::FAILURE),
        Err(failure) => {
            failure.print_messages();
            return ExitCode::FAILURE;
        }
    };
    match io::stdout().write_all(output.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Failure::io("standard output", &error).print_messages();
            ExitCode::FAILURE
        }
        _ => code,
    }
}
