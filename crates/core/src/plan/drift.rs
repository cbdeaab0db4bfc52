//! Finds drift, which is what changed outside Terraform, and the parts of it that the plan depends
//! on. Terraform prints only those parts.

use super::graph::{Item, NodeId};
use super::{Change, Changes, PlanMode, Program, orphans};
use crate::address::{Address, Key};
use crate::collections::HashMap;
use crate::config::ROOT;
use crate::provider::with_upgrades_of;
use crate::report::Action;
use crate::state::{Instance, State};
use crate::value::{Name, Path, PathStep, Value};
use std::collections::BTreeSet;

pub fn between(
    program: &Program,
    previous: &State,
    refreshed: &State,
    moved_from: &HashMap<Address, Address>,
) -> Vec<Change> {
    let drifted = previous.managed().filter_map(|(address, old)| {
        let new = refreshed.instances.get(address);
        // An upgrade to another version of the provider is not drift.
        let upgraded =
            new.filter(|new| new.schema.release.is_some() && !new.schema.is_same(&old.schema));
        let upgraded = upgraded.map(|new| Instance {
            value: with_upgrades_of(&old.value, &new.value, &new.schema),
            ..new.clone()
        });
        let old = upgraded.as_ref().unwrap_or(old);
        let (action, after) = match new {
            None => (Action::Delete, Value::NULL),
            Some(new) if new.value != old.value => (Action::Update, new.value.clone()),
            Some(new)
                if program.options.mode == PlanMode::RefreshOnly
                    && moved_from.contains_key(address) =>
            {
                (Action::NoOp, new.value.clone())
            }
            Some(_) => return None,
        };
        Some(Change {
            action,
            after,
            previous_address: moved_from.get(address).cloned(),
            ..orphans::deletion(program, address, old)
        })
    });
    drifted.collect()
}

/// Follows references back from each change, to the attributes of drifted objects that they name.
pub fn relevant(program: &Program, changes: &Changes) -> Vec<(Address, Path)> {
    if changes.drift.is_empty() {
        return Vec::new();
    }
    let graph = &program.graph;
    let resources = changes
        .resources
        .iter()
        .filter(|change| change.action != Action::NoOp)
        .filter_map(|change| program.node_of(&change.address));
    let outputs = changes
        .outputs
        .iter()
        .filter(|output| output.action != Action::NoOp)
        .filter_map(|output| graph.find(ROOT, Item::Output(output.name.clone())));
    let mut waiting: Vec<(NodeId, Option<Name>)> =
        resources.chain(outputs).map(|node| (node, None)).collect();
    let (mut visited, mut named) = (BTreeSet::new(), BTreeSet::new());
    while let Some((id, argument)) = waiting.pop() {
        if !visited.insert((id, argument.clone())) {
            continue;
        }
        let node = &graph.nodes[id];
        if let Item::Validation(name) = &node.item {
            let variable = graph.find(node.module, Item::Variable(name.clone()));
            waiting.extend(variable.map(|variable| (variable, None)));
            continue;
        }
        for read in node.reads.iter().filter(|read| {
            argument.is_none() || read.argument.is_none() || read.argument == argument
        }) {
            if graph.nodes[read.node].resource_name().is_none() {
                waiting.push((read.node, None));
                continue;
            }
            let (key, path) = match &read.reference.rest[..] {
                [PathStep::Index(index), path @ ..] => (Key::Index(*index), path),
                [PathStep::Key(name), path @ ..] => (Key::Name(name.clone()), path),
                path => (Key::None, path),
            };
            named.insert((read.node, key, Path(path.to_vec())));
            waiting.push((read.node, path.first().and_then(PathStep::name).cloned()));
        }
    }
    let paths = |change: &Change| {
        let node = program.node_of(&change.address)?;
        let key = change.address.key.clone();
        let same_instance = named
            .range((node, key.clone(), Path::default())..)
            .take_while(|named| (named.0, &named.1) == (node, &key));
        let paths = same_instance.map(|(.., path)| (change.address.clone(), path.clone()));
        Some(Vec::from_iter(paths))
    };
    changes.drift.iter().filter_map(paths).flatten().collect()
}
