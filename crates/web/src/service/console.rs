//! Runs a line from the Console with the workspace and the variables that the plan has.

use super::{SceneFolder, Service, options, snapshot};
use crate::file_names::SELECTED_WORKSPACE;
use crate::protocol::{Change, Failure, Scene};

const TAKE_VARIABLES: [&str; 5] = ["plan", "apply", "destroy", "refresh", "import"];
const OTHER_COMMANDS: [&str; 4] = ["state", "taint", "untaint", "output"];

impl Service {
    pub(super) fn run(&mut self, scene: &Scene, line: &str) -> Result<Change, Failure> {
        let world = self.world(&scene.world)?;
        // A command has no options but its flags, so the workspace is selected as Terraform does it.
        let mut selected = scene.clone();
        if let Some(workspace) = scene.inputs.workspace.clone() {
            selected.files.insert(SELECTED_WORKSPACE.into(), workspace);
        }
        let folder = SceneFolder::of(&selected);
        let (first, rest) = first_word(line);
        let is_spelt_out = matches!(first, "terraform" | "tofu");
        let (command, rest) = if is_spelt_out {
            first_word(rest)
        } else {
            (first, rest)
        };
        let outcome = if TAKE_VARIABLES.contains(&command) {
            let line = format!("{command} {} {rest}", variable_flags(scene));
            self.engine.run(&folder, &world, &line)?
        } else if is_spelt_out || OTHER_COMMANDS.contains(&command) {
            self.engine.run(&folder, &world, line)?
        } else {
            return Ok(Change {
                output: self
                    .engine
                    .evaluate(&folder, &world, &options(scene)?, line)?,
                ..Change::default()
            });
        };
        Ok(Change {
            output: outcome.output,
            world: outcome.world.as_ref().map(snapshot),
            steps: outcome.steps,
            messages: outcome.messages,
            applied: outcome.applied_configuration.then(|| scene.files.clone()),
        })
    }
}

fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    line.split_once(char::is_whitespace).unwrap_or((line, ""))
}

/// Unlike `TF_VAR_`, `-var` wins over a file and refuses a name that is not declared.
fn variable_flags(scene: &Scene) -> String {
    let inputs = &scene.inputs;
    let unset = inputs
        .variables(&scene.files)
        .into_iter()
        .filter(|it| it.set_in.is_none());
    let values =
        unset.filter_map(|it| Some(format!("-var={}={}", it.name, inputs.values.get(&it.name)?)));
    let files = inputs
        .variable_files
        .iter()
        .map(|path| format!("-var-file={path}"));
    let flags = Vec::from_iter(values.chain(files));
    shlex::try_join(flags.iter().map(String::as_str)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{files_of, service};

    #[test]
    fn an_expression_and_a_command_see_the_inputs_that_the_plan_does() {
        let all = r#""${terraform.workspace} ${var.a} ${var.b}""#;
        let main =
            format!("variable \"a\" {{}}\nvariable \"b\" {{}}\noutput \"all\" {{ value = {all} }}");
        let mut scene = Scene {
            files: files_of(&[("main.tf", &main), ("my.tfvars", "b = \"file\"")]),
            ..Scene::default()
        };
        scene.inputs.workspace = Some("prod".into());
        scene.inputs.variable_files.push("my.tfvars".into());
        for name in ["a", "b", "gone"] {
            scene.inputs.values.insert(name.into(), "it's given".into());
        }
        for line in [all, "plan", "terraform apply -auto-approve"] {
            let output = service().run(&scene, line).unwrap().output;
            assert!(output.contains("prod it's given file"), "{line}: {output}");
        }
    }
}
