//! The flags that say what to plan, and against what.

use crate::disk::{Disk, read_state};
use crate::failure::Failure;
use clap::{ArgMatches, Args};
use planlab_core::{Engine, Folder, PlanOptions, World};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Flags {
    /// A Terraform state file, version 4
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// A state file that stands for what a refresh finds
    #[arg(long, value_name = "FILE")]
    cloud: Option<PathBuf>,
    /// Apply this folder to an empty simulated cloud first
    #[arg(long, value_name = "DIR", conflicts_with_all = ["state", "cloud"])]
    pub from: Option<PathBuf>,
    /// Set a variable
    #[arg(long, value_name = "NAME=VALUE")]
    var: Vec<String>,
    /// Read variables from a file, relative to DIR
    #[arg(long, value_name = "FILE")]
    var_file: Vec<String>,
    /// Replace this instance, whether or not it has changed
    #[arg(long, value_name = "ADDRESS")]
    replace: Vec<String>,
    /// Plan only this and what it depends on
    #[arg(long, value_name = "ADDRESS")]
    target: Vec<String>,
    /// Plan to destroy everything in the state
    #[arg(long)]
    destroy: bool,
    /// With false, trust the state and do not look at the cloud
    #[arg(long, value_name = "BOOL")]
    refresh: Option<bool>,
    /// Plan only to bring the state up to date
    #[arg(long)]
    refresh_only: bool,
}

pub struct Subject {
    pub files: Box<dyn Folder>,
    pub world: World,
    pub options: PlanOptions,
}

impl Flags {
    pub fn subject(
        &self,
        engine: &Engine,
        dir: Option<&Path>,
        matches: &ArgMatches,
    ) -> Result<Subject, Failure> {
        let files: Box<dyn Folder> = match dir {
            Some(dir) => Box::new(Disk::open(dir)?),
            None => Box::new(BTreeMap::new()),
        };
        Ok(Subject {
            files,
            world: self.world(engine)?,
            options: PlanOptions::from_flags(&self.as_terraform_flags(matches))?,
        })
    }

    fn world(&self, engine: &Engine) -> Result<World, Failure> {
        if let Some(from) = &self.from {
            let applied = engine.apply(
                &Disk::open(from)?,
                &World::default(),
                &PlanOptions::default(),
            )?;
            return if applied.errors.is_empty() {
                Ok(applied.world)
            } else {
                Err(applied.errors.into())
            };
        }
        let read = |path: &Option<PathBuf>| path.as_deref().map(read_state).transpose();
        Ok(engine.read_world(read(&self.state)?.as_deref(), read(&self.cloud)?.as_deref())?)
    }

    fn as_terraform_flags(&self, matches: &ArgMatches) -> Vec<String> {
        // Between --var and --var-file the later one wins, so their order is kept.
        let mut valued = BTreeMap::new();
        for (id, values) in [
            ("var", &self.var),
            ("var_file", &self.var_file),
            ("replace", &self.replace),
            ("target", &self.target),
        ] {
            let flags = values
                .iter()
                .map(|value| format!("-{}={value}", id.replace('_', "-")));
            valued.extend(matches.indices_of(id).into_iter().flatten().zip(flags));
        }
        let switches = [
            ("destroy", self.destroy),
            ("refresh", self.refresh.unwrap_or(true)),
            ("refresh-only", self.refresh_only),
        ];
        valued
            .into_values()
            .chain(switches.map(|(name, on)| format!("-{name}={on}")))
            .collect()
    }
}
