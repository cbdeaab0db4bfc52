//! `planlab explain`: which of a plan's changes are collateral, and why each happens.

use crate::disk::read;
use crate::failure::{self, Failure};
use crate::subject::Flags;
use crate::until_exit;
use clap::{ArgMatches, Args};
use planlab_core::{Engine, Explanation, Role, Sentence, Summary};
use serde_json::json;
use std::path::PathBuf;

#[derive(Args)]
pub struct Explain {
    /// A configuration to plan
    #[arg(required_unless_present = "plan")]
    dir: Option<PathBuf>,
    /// The output of `terraform show -json` for a saved plan
    #[arg(long, value_name = "FILE", conflicts_with_all = ["dir", "Flags"])]
    plan: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
    /// Print each change's address, whether it is collateral, and why
    #[arg(long)]
    pub json: bool,
    /// Print Markdown for a pull request
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

impl Explain {
    pub fn run(&self, engine: &Engine, matches: &ArgMatches) -> Result<String, Failure> {
        if let Some(path) = &self.plan {
            let plan = engine
                .read_plan(&read(path)?)
                .map_err(|errors| Failure::in_file(path, errors))?;
            let plan = until_exit(plan);
            return Ok(self.print(until_exit(plan.explain()), plan.summary()));
        }
        let subject = until_exit(self.flags.subject(engine, self.dir.as_deref(), matches)?);
        let plan = until_exit(engine.plan(&*subject.files, &subject.world, &subject.options)?);
        failure::tell(&plan.messages());
        let applied = subject.applied.as_ref();
        let applied = applied.map(|(files, options)| engine.plan(files, &subject.world, options));
        let applied = applied.transpose()?;
        Ok(self.print(until_exit(plan.explain(applied.as_ref())), plan.summary()))
    }

    fn print(&self, explanation: &Explanation, summary: Summary) -> String {
        if self.markdown {
            return explanation.markdown();
        }
        let marks = explanation.marks().into_iter().enumerate();
        let changes = marks
            .filter(|(_, mark)| mark.role != Role::Untouched)
            .map(|(row, mark)| (mark, explanation.why(row)));
        if self.json {
            let changes = changes.map(|(mark, why)| {
                let why: Vec<String> = why.into_iter().map(|step| step.text).collect();
                json!({ "address": mark.address, "collateral": mark.role == Role::Collateral, "why": why })
            });
            return format!("{:#}\n", json!({ "changes": changes.collect::<Vec<_>>() }));
        }
        let verdict = explanation.verdict();
        let mut text = format!("{summary}\n{}\n", verdict.headline);
        text.extend(verdict.notes.iter().map(|note| format!("{}\n", note.text)));
        text.extend(
            verdict
                .warnings
                .iter()
                .map(|warning| format!("\nWarning: {}\n", warning.text)),
        );
        for (mark, why) in changes {
            let role = format!("{:?}", mark.role).to_lowercase();
            text += &format!("\n{} ({role})\n", mark.address);
            text.extend(why.iter().enumerate().map(line));
        }
        format!("{text}\n{}\n", explanation.advice())
    }
}

fn line((at, step): (usize, &Sentence)) -> String {
    let place = step
        .place
        .as_ref()
        .map(|place| format!("  [{}:{}]", place.file, place.line));
    format!("  {}. {}{}\n", at + 1, step.text, place.unwrap_or_default())
}
