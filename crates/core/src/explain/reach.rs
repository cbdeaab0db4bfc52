//! How far the damage spreads, from block to block.

use super::Analysis;
use super::blame::Link;
use crate::collections::HashMap;
use crate::identity::objects::{Id, attribute, block};
use crate::report::{Action, Reached, Role};
use std::collections::BTreeMap;

impl Analysis<'_> {
    pub fn reach(&self) -> Vec<Reached> {
        let objects = &self.evidence.objects;
        let (mut blocks, mut positions) = (Vec::new(), HashMap::default());
        let mut block_of = vec![None; objects.changes.len()];
        for id in objects.ids().filter(|id| objects.is_hit(*id)) {
            let name = block(objects.address(id));
            let at = *positions.entry(name.clone()).or_insert(blocks.len());
            if at == blocks.len() {
                let instances = objects
                    .in_block(&name)
                    .iter()
                    .filter(|id| objects.exists(**id))
                    .count();
                blocks.push(Reached {
                    block: name,
                    instances,
                    destroyed: 0,
                    updated: 0,
                    collateral: 0,
                    depth: 0,
                    from: Vec::new(),
                });
            }
            block_of[id] = Some(at);
            blocks[at].destroyed += usize::from(objects.action(id).destroys());
            blocks[at].updated += usize::from(objects.action(id) == Action::Update);
            blocks[at].collateral += usize::from(self.blame.roles[id] == Role::Collateral);
        }
        let mut arrows = BTreeMap::new();
        for id in objects.ids().filter(|id| objects.is_hit(*id)) {
            let position = |id: Id| {
                block_of[id].or_else(|| positions.get(&block(objects.address(id))).copied())
            };
            for (owner, argument) in self.carriers(id) {
                if let Some((to, from)) = position(id)
                    .zip(position(owner))
                    .filter(|(to, from)| to != from)
                {
                    arrows.entry((to, from)).or_insert(argument);
                }
            }
        }
        let mut onward = vec![Vec::new(); blocks.len()];
        for ((to, from), argument) in arrows {
            blocks[to].from.push((from, argument.to_owned()));
            onward[from].push(to);
        }
        let mut waiting_for: Vec<usize> = blocks.iter().map(|block| block.from.len()).collect();
        let mut ready: Vec<usize> = (0..blocks.len())
            .filter(|at| waiting_for[*at] == 0)
            .collect();
        while let Some(from) = ready.pop() {
            for &to in &onward[from] {
                blocks[to].depth = blocks[to].depth.max(blocks[from].depth + 1);
                waiting_for[to] -= 1;
                ready.extend((waiting_for[to] == 0).then_some(to));
            }
        }
        blocks
    }

    /// The objects through which the damage comes to this one, each with the argument that carries it.
    fn carriers(&self, id: Id) -> Vec<(Id, &str)> {
        let (objects, holdings) = (&self.evidence.objects, &self.evidence.pairing.holdings);
        match &self.blame.links[id] {
            Some(Link::Depends {
                owner, argument, ..
            }) => vec![(*owner, argument)],
            Some(Link::Position { path, .. }) => {
                let owner = objects
                    .before(id)
                    .get(path)
                    .and_then(|old| holdings.owner(old));
                Vec::from_iter(owner.map(|owner| (owner, attribute(path))))
            }
            None => {
                let held = holdings
                    .of(id)
                    .iter()
                    .filter(|held| objects.action(held.owner).destroys());
                held.map(|held| (held.owner, attribute(&held.path)))
                    .collect()
            }
        }
    }
}
