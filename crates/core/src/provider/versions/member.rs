//! Takes a block's schema apart and puts it together again, attributes and nested blocks alike.

use crate::provider::{AttributeSchema, BlockSchema, NestedSchema};
use crate::value::Name;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone)]
pub enum Member {
    Attribute(Box<AttributeSchema>),
    Block(Box<NestedSchema>),
}

impl Member {
    /// Changes the schema of the objects that it holds, if it holds any.
    pub fn map_inner(mut self, change: impl FnOnce(&BlockSchema) -> BlockSchema) -> Self {
        match &mut self {
            Member::Block(nested) => nested.block = change(&nested.block),
            Member::Attribute(attribute) => {
                if let Some(nested) = attribute.nested.as_mut().or(attribute.as_blocks.as_mut()) {
                    nested.block = change(&nested.block);
                    attribute.ty = nested.ty();
                }
            }
        }
        self
    }
}

impl BlockSchema {
    pub(super) fn names(&self) -> impl Iterator<Item = &Name> {
        self.attributes.keys().chain(self.blocks.keys())
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.attributes.contains_key(name) || self.blocks.contains_key(name)
    }

    pub(super) fn member(&self, name: &str) -> Option<Member> {
        let attribute = self.attributes.get(name).cloned().map(Box::new);
        let block = || self.blocks.get(name).cloned().map(Box::new);
        attribute
            .map(Member::Attribute)
            .or_else(|| block().map(Member::Block))
    }

    /// The schema of the objects that a member holds, whether they are blocks or not.
    pub(super) fn inner(&self, name: &str) -> Option<&NestedSchema> {
        self.nested(name).or_else(|| self.block_type(name))
    }

    pub(super) fn from_names(
        names: BTreeSet<&Name>,
        member: &dyn Fn(&Name) -> Option<Member>,
    ) -> Self {
        let named = |name: &Name| Some((name.clone(), member(name)?));
        Self::from_members(names.into_iter().filter_map(named))
    }

    pub(super) fn from_members(members: impl IntoIterator<Item = (Name, Member)>) -> Self {
        let (mut attributes, mut blocks) = (BTreeMap::new(), BTreeMap::new());
        for (name, member) in members {
            match member {
                Member::Attribute(attribute) => drop(attributes.insert(name, *attribute)),
                Member::Block(nested) => drop(blocks.insert(name, *nested)),
            }
        }
        Self::new(attributes, blocks)
    }
}

/// What each of these schemas says of the objects in the member `name`.
pub fn inner_blocks<'a>(schemas: &[&'a BlockSchema], name: &str) -> Vec<&'a BlockSchema> {
    let inner = schemas.iter().filter_map(|schema| schema.inner(name));
    inner.map(|nested| &nested.block).collect()
}
