//! Builds the diagram of how far a plan's damage spreads: a box for each block that has an affected
//! object, and an arrow for each argument that passes the damage on.

use super::Analysis;
use super::roles::Link;
use crate::collections::HashMap;
use crate::dependencies::in_dependency_order;
use crate::objects::{ChangeId, attribute, block};
use crate::report::{Action, Reached, Role};
use std::collections::BTreeMap;

impl Analysis<'_> {
    pub fn reach(&self) -> Vec<Reached> {
        let objects = &self.evidence.objects;
        let affected = || objects.ids().filter(|id| objects.is_affected(*id));
        let (mut blocks, mut block_of) = (Vec::new(), HashMap::default());
        for id in affected() {
            if !block_of.contains_key(&id) {
                let name = block(objects.address(id));
                block_of.extend(objects.in_block(&name).iter().map(|id| (*id, blocks.len())));
                blocks.push(self.counts(name));
            }
        }
        let mut arrows = BTreeMap::new();
        for id in affected() {
            for (owner, argument) in self.damage_sources(id) {
                if let Some(&from) = block_of.get(&owner).filter(|it| **it != block_of[&id]) {
                    arrows.entry((block_of[&id], from)).or_insert(argument);
                }
            }
        }
        let mut onward = vec![Vec::new(); blocks.len()];
        for ((to, from), argument) in arrows {
            onward[from].push(to);
            blocks[to].from.push((from, argument.to_owned()));
        }
        let sources = |it: &Reached| Some(it.from.iter().map(|(from, _)| *from).collect());
        for from in in_dependency_order(&Vec::from_iter(blocks.iter().map(sources))) {
            let depth = blocks[from].depth + 1;
            for to in &onward[from] {
                blocks[*to].depth = blocks[*to].depth.max(depth);
            }
        }
        blocks
    }

    fn counts(&self, block: String) -> Reached {
        let objects = &self.evidence.objects;
        let members = objects.in_block(&block);
        let count =
            |counts: &dyn Fn(ChangeId) -> bool| members.iter().filter(|id| counts(**id)).count();
        Reached {
            instances: count(&|id| objects.exists(id)),
            destroyed: count(&|id| objects.action(id).destroys()),
            updated: count(&|id| objects.action(id) == Action::Update),
            collateral: count(&|id| self.role(id) == Role::Collateral),
            depth: 0,
            from: Vec::new(),
            block,
        }
    }

    /// The objects from which the damage comes to this one, each with the argument that carries it.
    fn damage_sources(&self, id: ChangeId) -> Vec<(ChangeId, &str)> {
        let evidence = &self.evidence;
        match &self.roles.links[id] {
            Some(Link::Depends(it)) => vec![(it.owner, &it.argument)],
            Some(Link::Position { path, .. }) => {
                Vec::from_iter(evidence.owner_at(id, path).map(|it| (it, attribute(path))))
            }
            None => {
                let ids = evidence.dependencies.ids_in(id).iter();
                let lost = ids.filter(|it| evidence.objects.action(it.owner).destroys());
                lost.map(|it| (it.owner, attribute(&it.path))).collect()
            }
        }
    }
}
