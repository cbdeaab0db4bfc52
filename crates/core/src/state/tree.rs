//! A tree keyed by the segments of addresses, so that everything under one module or resource can
//! be found or moved in one step.

use crate::collections::{HashMap, Sort};
use crate::config::{Endpoint, Segment};

#[derive(Debug)]
pub struct AddressTree<T> {
    here: Vec<T>,
    /// No subtree is empty.
    children: HashMap<Segment, AddressTree<T>>,
}

impl<T> Default for AddressTree<T> {
    fn default() -> Self {
        Self {
            here: Vec::new(),
            children: HashMap::default(),
        }
    }
}

impl<T> FromIterator<(Endpoint, T)> for AddressTree<T> {
    fn from_iter<I: IntoIterator<Item = (Endpoint, T)>>(entries: I) -> Self {
        let mut tree = Self::default();
        entries
            .into_iter()
            .for_each(|(at, item)| tree.branch(&at.0).here.push(item));
        tree
    }
}

impl<T> AddressTree<T> {
    fn branch(&mut self, at: &[Segment]) -> &mut Self {
        at.iter().fold(self, |tree, segment| {
            tree.children.entry(segment.clone()).or_default()
        })
    }

    pub fn holds(&self, at: &Endpoint) -> bool {
        at.0.iter()
            .try_fold(self, |tree, segment| tree.children.get(segment))
            .is_some()
    }

    /// Moves everything under one address to another, which must hold nothing.
    pub fn relocate(&mut self, from: &Endpoint, to: &Endpoint) {
        if let Some(branch) = self.detach(&from.0) {
            *self.branch(&to.0) = branch;
        }
    }

    fn detach(&mut self, at: &[Segment]) -> Option<Self> {
        let (first, rest) = at.split_first()?;
        if rest.is_empty() {
            return self.children.remove(first);
        }
        let child = self.children.get_mut(first)?;
        let branch = child.detach(rest);
        if child.here.is_empty() && child.children.is_empty() {
            self.children.remove(first);
        }
        branch
    }

    /// The children that a segment matches. `AnyKey` matches every key, on either side.
    fn matching<'a>(&'a self, segment: &Segment) -> Vec<(&'a Segment, &'a Self)> {
        match segment {
            Segment::AnyKey => {
                let mut all = Vec::from_iter(&self.children);
                all.order_by(|a, b| a.0.cmp(b.0));
                all
            }
            _ => [segment, &Segment::AnyKey]
                .into_iter()
                .filter_map(|key| self.children.get_key_value(key))
                .collect(),
        }
    }

    /// The addresses in the tree that a pattern stands for.
    pub fn expand(&self, pattern: &Endpoint) -> Vec<Endpoint> {
        let mut found = vec![(Endpoint::default(), self)];
        for segment in &pattern.0 {
            let deeper = found.iter().flat_map(|(at, tree)| {
                tree.matching(segment)
                    .into_iter()
                    .map(|(segment, child)| (at.join(std::slice::from_ref(segment)), child))
            });
            found = deeper.collect();
        }
        found.into_iter().map(|(at, _)| at).collect()
    }

    /// What is filed at a pattern or at any prefix of it, with the length of that prefix.
    pub fn along(&self, pattern: &Endpoint) -> Vec<(usize, &T)> {
        let (mut found, mut level) = (Vec::new(), vec![self]);
        for (depth, segment) in pattern.0.iter().enumerate() {
            let children = level.iter().flat_map(|tree| tree.matching(segment));
            level = children.map(|(_, child)| child).collect();
            let items = level.iter().flat_map(|tree| &tree.here);
            found.extend(items.map(|item| (depth + 1, item)));
        }
        found
    }

    /// Every item with its address, in no particular order.
    pub fn into_entries(self) -> Vec<(Endpoint, T)> {
        let (mut entries, mut waiting) = (Vec::new(), vec![(Endpoint::default(), self)]);
        while let Some((at, tree)) = waiting.pop() {
            entries.extend(tree.here.into_iter().map(|item| (at.clone(), item)));
            let children = tree.children.into_iter();
            waiting.extend(children.map(|(segment, child)| (at.join(&[segment]), child)));
        }
        entries
    }
}
