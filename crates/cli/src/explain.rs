//! `planlab explain`: which of a plan's changes are collateral, and why each happens.

use crate::disk::read;
use crate::failure::{self, Failure};
use crate::leak;
use crate::subject::Flags;
use clap::{ArgMatches, Args};
use planlab_core::{Engine, Explanation, Role, Sentence, Summary};
use serde_json::json;
use std::fmt::Write;
use std::path::PathBuf;

const JSON_FORMAT_VERSION: u32 = 1;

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
    /// Print the verdict, its assumptions, and each change's role and causes, as JSON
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
            let plan = leak(plan);
            return Ok(self.print(leak(plan.explain()), plan.summary()));
        }
        let subject = leak(self.flags.subject(engine, self.dir.as_deref(), matches)?);
        let plan = leak(engine.plan(&*subject.files, &subject.world, &subject.options)?);
        failure::print_messages(&plan.warnings());
        let applied = subject.applied.as_ref();
        let applied = applied.map(|(files, options)| engine.plan(files, &subject.world, options));
        let applied = applied.transpose()?;
        Ok(self.print(leak(plan.explain(applied.as_ref())), plan.summary()))
    }

    fn print(&self, explanation: &Explanation, summary: Summary) -> String {
        if self.markdown {
            return explanation.markdown();
        }
        let marks = explanation.marks().into_iter().enumerate();
        let changes = marks
            .filter(|(_, mark)| mark.role != Role::Untouched)
            .map(|(row, mark)| (mark, explanation.why(row)));
        let verdict = explanation.verdict();
        if self.json {
            let changes = changes.map(|(mark, why)| {
                let why: Vec<String> = why.into_iter().map(|step| step.text).collect();
                json!({
                    "address": mark.address,
                    "collateral": mark.role == Role::Collateral,
                    "role": role_name(mark.role),
                    "actions": mark.actions,
                    "why": why,
                })
            });
            let assumptions = verdict.assumptions.iter().map(|it| {
                json!({
                    "kind": it.kind,
                    "summary": it.summary.text,
                    "remedy": it.remedy.text,
                    "addresses": it.addresses,
                    "could_destroy": it.could_destroy,
                })
            });
            let report = json!({
                "format_version": JSON_FORMAT_VERSION,
                "verdict": verdict.headline,
                "complete": verdict.complete,
                "sure": verdict.is_sure,
                "assumptions": Vec::from_iter(assumptions),
                "changes": Vec::from_iter(changes),
            });
            return format!("{report:#}\n");
        }
        // The counts of a plan that is not whole mislead, unless that is said first.
        let mut text = match verdict.complete {
            true => format!("{summary}\n{}\n", verdict.headline),
            false => format!("{}\n{summary}\n", verdict.headline),
        };
        text.extend(verdict.notes.iter().map(|note| format!("{}\n", note.text)));
        text.extend(
            verdict
                .warnings
                .iter()
                .map(|warning| format!("\nWarning: {}\n", warning.text)),
        );
        for assumption in &verdict.assumptions {
            text += &format!(
                "\nAssumption: {}\n  {}\n",
                assumption.summary.text, assumption.remedy.text
            );
        }
        for (mark, why) in changes {
            text += &format!("\n{} ({})\n", mark.address, role_name(mark.role));
            for (number, step) in (1..).zip(&why) {
                write_step(&mut text, number, step);
            }
        }
        text + &format!("\n{}\n", explanation.advice())
    }
}

fn role_name(role: Role) -> String {
    format!("{role:?}").to_lowercase()
}

fn write_step(text: &mut String, number: usize, step: &Sentence) {
    _ = write!(text, "  {number}. {}", step.text);
    if let Some(place) = &step.place {
        _ = write!(text, "  [{}:{}]", place.file, place.line);
    }
    text.push('\n');
}
