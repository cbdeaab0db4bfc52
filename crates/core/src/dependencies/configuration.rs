//! The `configuration` part of a plan's JSON: which blocks are declared, and what they refer to.

use crate::address::{Address, Mode, ModulePath};
use crate::collections::{HashMap, HashSet};
use crate::config::Endpoint;
use crate::objects::block;
use crate::plan::{Awaited, Change, FreshAnswers};
use crate::report::Action;
use crate::value::{Name, Path};
use serde::Deserialize;
use serde_json::Value as Json;
use std::collections::BTreeMap;

#[derive(Deserialize)]
pub struct Configuration {
    #[serde(default)]
    root_module: Module,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Module {
    resources: Vec<Resource>,
    module_calls: BTreeMap<String, Call>,
}

#[derive(Deserialize)]
struct Resource {
    address: String,
    #[serde(default)]
    expressions: BTreeMap<String, Json>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Call {
    expressions: BTreeMap<String, Json>,
    module: Module,
}

/// By block, such as `module.app.aws_instance.web`: each argument, with the references in it.
pub struct Blocks<'a>(HashMap<String, Vec<(&'a str, Vec<Reference<'a>>)>>);

struct Reference<'a> {
    /// How many modules up from the block it is evaluated.
    levels_up: usize,
    text: &'a str,
}

impl Configuration {
    pub fn blocks(&self) -> Blocks<'_> {
        let mut blocks = Blocks(HashMap::default());
        blocks.add(&self.root_module, "", &[]);
        blocks
    }
}

impl<'a> Blocks<'a> {
    fn add(&mut self, module: &'a Module, prefix: &str, calls: &[&'a Call]) {
        for resource in &module.resources {
            let arguments = resource.expressions.iter().map(|(name, expression)| {
                let mut found = Vec::new();
                follow(expression, calls, 0, &mut found);
                (name.as_str(), found)
            });
            self.0
                .insert(format!("{prefix}{}", resource.address), arguments.collect());
        }
        for (name, call) in &module.module_calls {
            self.add(
                &call.module,
                &format!("{prefix}module.{name}."),
                &[calls, &[call]].concat(),
            );
        }
    }

    pub fn declares(&self, address: &Address) -> bool {
        self.0.contains_key(&block(address))
    }

    /// The arguments that name exactly one instance which the plan creates.
    pub fn awaited(&self, changes: &[Change]) -> Awaited {
        let created = changes
            .iter()
            .filter(|change| change.action == Action::Create);
        let created: HashSet<&Address> = created.map(|change| &change.address).collect();
        let mut awaited = Awaited::default();
        for change in changes
            .iter()
            .filter(|it| !it.after.is_wholly_known() && !created.is_empty())
        {
            for (argument, mut targets) in self.targets(change) {
                targets.retain(|target| created.contains(target));
                if let [target] = &targets[..] {
                    let link = (Path::attribute(argument), target.clone());
                    awaited
                        .entry(change.address.clone())
                        .or_default()
                        .push(link);
                }
            }
        }
        awaited
    }

    /// A plan does not hold the earlier answers, so any data source may have given a new one.
    pub fn fresh_answers(&self, changes: &[Change]) -> FreshAnswers {
        let mut fresh = FreshAnswers::default();
        for change in changes.iter().filter(|change| change.action.is_replace()) {
            for (argument, targets) in self.targets(change) {
                if let Some(data) = targets.iter().find(|it| it.resource.mode == Mode::Data) {
                    fresh.insert((change.address.clone(), Name::from(argument)), block(data));
                }
            }
        }
        fresh
    }

    /// Terraform lists each reference with all its prefixes, so one of those is a whole address.
    fn targets(&self, change: &Change) -> Vec<(&'a str, Vec<Address>)> {
        let path = &change.address.module.0;
        let address = |reference: &Reference| {
            let found = Endpoint::parse(reference.text).ok()?.address()?;
            let module = ModulePath(
                path.get(..path.len().checked_sub(reference.levels_up)?)?
                    .into(),
            );
            found
                .module
                .is_root()
                .then_some(Address { module, ..found })
        };
        let arguments = self.0.get(&block(&change.address)).into_iter().flatten();
        let resolve = |(name, references): &(&'a str, Vec<Reference>)| {
            let mut targets = Vec::from_iter(references.iter().filter_map(address));
            targets.dedup();
            (*name, targets)
        };
        arguments.map(resolve).collect()
    }
}

/// Collects the references in an expression or a nested block, and follows each variable to the
/// argument of the call that sets it.
fn follow<'a>(
    expression: &'a Json,
    calls: &[&'a Call],
    levels_up: usize,
    found: &mut Vec<Reference<'a>>,
) {
    /// Calls that each pass several variables on multiply the references.
    const MOST_REFERENCES: usize = 256;

    let Some(references) = expression["references"].as_array() else {
        let blocks = expression.as_array().into_iter().flatten();
        let arguments = expression.as_object().into_iter().flatten();
        let arguments = arguments.filter(|(name, _)| *name != "constant_value");
        for part in blocks.chain(arguments.map(|(_, part)| part)) {
            follow(part, calls, levels_up, found);
        }
        return;
    };
    for text in references.iter().filter_map(Json::as_str) {
        if found.len() == MOST_REFERENCES {
            return;
        }
        found.push(Reference { levels_up, text });
        if let (Some(name), Some((call, outer))) = (text.strip_prefix("var."), calls.split_last())
            && let Some(argument) = call.expressions.get(name)
        {
            follow(argument, outer, levels_up + 1, found);
        }
    }
}
