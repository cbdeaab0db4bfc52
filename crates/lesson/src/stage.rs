//! Plays a sample's set-up on the engine.

use crate::claim::is_named;
use crate::{Files, Ids, SetupStep, Variant};
use planlab_core::{CloudEdit, Engine, Message, Object, PlanOptions, World};

/// What exists when a sample is loaded.
#[derive(Clone, Default)]
pub struct Stage {
    pub world: World,
    pub ids: Ids,
    /// A label, the world and the applied files after each step. A marker joins the step before it.
    pub history: Vec<(String, World, Files)>,
}

impl Variant {
    /// Fails only for a faulty lesson, which the tests of the course catch.
    pub fn stage(&self, engine: &Engine) -> Result<Stage, String> {
        let mut stage = Stage::default();
        for step in &self.setup {
            stage.take(step, engine)?;
        }
        Ok(stage)
    }
}

impl Stage {
    fn take(&mut self, step: &SetupStep, engine: &Engine) -> Result<(), String> {
        let (last_label, _, applied) = self.history.last().cloned().unwrap_or_default();
        let (label, world, files) = match step {
            SetupStep::Apply(files) => {
                let done = engine
                    .apply(files, &self.world, &PlanOptions::default())
                    .map_err(describe)?;
                if !done.errors.is_empty() {
                    return Err(describe(done.errors));
                }
                ("Applied".to_owned(), done.world, files.clone())
            }
            SetupStep::Run(words) => {
                let line = self.command_line(words)?;
                let outcome = engine.run(&applied, &self.world, &line).map_err(describe)?;
                let world = outcome
                    .world
                    .ok_or_else(|| format!("`{line}` changed nothing"))?;
                (command_name(words), world, applied)
            }
            SetupStep::Set {
                object,
                attribute,
                value,
            } => {
                let Object {
                    resource_type, id, ..
                } = self.find(object)?;
                let label = format!("Edited {attribute}");
                let (attribute, value) = (attribute.clone(), value.clone());
                let edit = CloudEdit::Set {
                    resource_type,
                    id,
                    attribute,
                    value,
                };
                (
                    label,
                    engine.edit_cloud(&self.world, &edit).map_err(describe)?,
                    applied,
                )
            }
            SetupStep::Mark { object, marker } => {
                let Object {
                    resource_type, id, ..
                } = self.find(object)?;
                let edit = CloudEdit::Mark {
                    resource_type,
                    id,
                    marker: Some(marker.clone()),
                };
                self.history.pop();
                (
                    last_label,
                    engine.edit_cloud(&self.world, &edit).map_err(describe)?,
                    applied,
                )
            }
        };
        for object in world.state_objects() {
            if let Some(address) = object.address {
                self.ids.entry(address).or_insert(object.id);
            }
        }
        self.history.push((label, world.clone(), files));
        self.world = world;
        Ok(())
    }

    fn find(&self, name: &str) -> Result<Object, String> {
        let mut objects = self.world.cloud_objects().into_iter();
        objects
            .find(|object| is_named(name, &object.resource_type, &object.id, &self.ids))
            .ok_or_else(|| format!("no object in the cloud was made as {name}"))
    }

    fn command_line(&self, words: &[String]) -> Result<String, String> {
        let mut resolved = Vec::new();
        for word in words {
            resolved.push(match word.strip_prefix("id:") {
                Some(object) => self.find(object)?.id,
                None => word.clone(),
            });
        }
        shlex::try_join(resolved.iter().map(String::as_str)).map_err(|error| error.to_string())
    }
}

fn describe(messages: Vec<Message>) -> String {
    let lines = messages
        .iter()
        .map(|message| format!("{}: {}", message.summary, message.detail));
    lines.collect::<Vec<_>>().join("\n")
}

/// `state mv` or `import`: the words before the first address.
fn command_name(words: &[String]) -> String {
    let name = words.iter().take_while(|word| !word.contains('.'));
    name.cloned().collect::<Vec<_>>().join(" ")
}
