//! A line typed at the console: a Terraform command, or else an expression.

use super::{Applied, Engine, Plan, Refusal, World, refusal, state_command};
use crate::diagnostic::Diagnostic;
use crate::eval::console_text;
use crate::folder::Folder;
use crate::plan::{PlanMode, PlanOptions};
use crate::report::{Message, Step, StepKind};
use std::fmt::Write;

const COMMANDS: &[&str] = &[
    "plan", "apply", "destroy", "refresh", "state", "taint", "untaint", "import", "output",
];

/// What a line did.
#[derive(Default)]
#[non_exhaustive]
pub struct Outcome {
    pub output: String,
    /// Present if the state or the cloud changed.
    pub world: Option<World>,
    /// Present if it was an apply.
    pub steps: Option<Vec<Step>>,
    pub messages: Vec<Message>,
    /// Whether the files are now the configuration that was last applied.
    pub applied_configuration: bool,
}

impl Outcome {
    pub(super) fn printed(output: String) -> Self {
        Self {
            output,
            ..Self::default()
        }
    }
}

impl Engine {
    /// Words are split and quoted as in a shell, and a leading `terraform` may be left out.
    pub fn run(&self, files: &dyn Folder, world: &World, line: &str) -> Result<Outcome, Refusal> {
        let first = line.split_whitespace().next().unwrap_or_default();
        let is_spelt_out = matches!(first, "terraform" | "tofu");
        if !is_spelt_out && !COMMANDS.contains(&first) {
            return self
                .evaluate(files, world, &PlanOptions::default(), line)
                .map(Outcome::printed);
        }
        let words = shlex::split(line).ok_or_else(|| {
            refusal(
                Diagnostic::error(None, "Unclosed quote")
                    .detail("A quote on this line is never closed."),
            )
        })?;
        let (command, rest) = words[usize::from(is_spelt_out)..]
            .split_first()
            .map_or(("", &[][..]), |(command, rest)| (command, rest));
        let with_flag = |flag: &str| [rest, &[flag.to_owned()]].concat();
        match command {
            "plan" => {
                let plan = self.plan(files, world, &PlanOptions::from_flags(rest)?)?;
                Ok(Outcome {
                    messages: plan.messages(),
                    ..Outcome::printed(plan.text())
                })
            }
            "apply" => self.run_apply(files, world, rest),
            "destroy" => self.run_apply(files, world, &with_flag("-destroy")),
            "refresh" => self.run_apply(files, world, &with_flag("-refresh-only")),
            "import" => self.run_import(files, world, rest),
            "state" => state_command::run(world, rest).map_err(refusal),
            "taint" | "untaint" => {
                state_command::taint(world, rest, command == "taint").map_err(refusal)
            }
            "output" => Ok(Outcome::printed(outputs(world, rest))),
            other => {
                let error =
                    Diagnostic::error(None, format!("There is no command \"{other}\" here"))
                        .detail(format!("The commands are {}.", COMMANDS.join(", ")));
                Err(refusal(error.suggest(other, COMMANDS)))
            }
        }
    }

    fn run_apply(
        &self,
        files: &dyn Folder,
        world: &World,
        flags: &[String],
    ) -> Result<Outcome, Refusal> {
        let options = PlanOptions::from_flags(flags)?;
        let plan = self.plan(files, world, &options)?;
        let Applied {
            world,
            steps,
            errors,
        } = plan.apply(files)?;
        let mut output = plan.text() + "\n";
        steps
            .iter()
            .filter_map(progress)
            .for_each(|line| output += &line);
        if errors.is_empty() {
            output += &closing_line(&plan, options.mode);
        }
        Ok(Outcome {
            applied_configuration: errors.is_empty()
                && options.mode == PlanMode::Normal
                && options.targets.is_empty(),
            messages: [plan.messages(), errors].concat(),
            world: Some(world),
            steps: Some(steps),
            output,
        })
    }
}

fn progress(step: &Step) -> Option<String> {
    let done = match step.kind {
        _ if step.refusal.is_some() => "Refused",
        StepKind::Create => "Creation complete",
        StepKind::Update => "Modifications complete",
        StepKind::Destroy => "Destruction complete",
        StepKind::Import => "Import complete",
        StepKind::Read => "Read complete",
        StepKind::Move | StepKind::Forget => return None,
    };
    let id = step
        .id
        .as_ref()
        .map(|id| format!(" [id={id}]"))
        .unwrap_or_default();
    Some(format!("{}: {done}{id}\n", step.address))
}

fn closing_line(plan: &Plan, mode: PlanMode) -> String {
    let summary = plan.summary();
    let imported = if summary.import > 0 {
        format!("{} imported, ", summary.import)
    } else {
        String::new()
    };
    match mode {
        PlanMode::Destroy => format!(
            "\nDestroy complete! Resources: {} destroyed.\n",
            summary.destroy
        ),
        _ => format!(
            "\nApply complete! Resources: {imported}{} added, {} changed, {} destroyed.\n",
            summary.add, summary.change, summary.destroy
        ),
    }
}

fn outputs(world: &World, names: &[String]) -> String {
    let wanted = world
        .state
        .outputs
        .iter()
        .filter(|(name, _)| names.is_empty() || names.iter().any(|wanted| **wanted == ***name));
    let lines = wanted.fold(String::new(), |mut lines, (name, value)| {
        let _ = writeln!(lines, "{name} = {}", console_text(value));
        lines
    });
    if lines.is_empty() {
        "No outputs found.\n".into()
    } else {
        lines
    }
}
