//! The shape of a resource type, and what was measured about each of its parts.

use crate::report::Tier;
use crate::value::{Name, Type, Value};
use std::cell::OnceCell;
use std::collections::BTreeMap;

#[derive(Debug)]
pub struct Schema {
    pub type_name: Name,
    pub version: u64,
    /// Built on the old SDK, which does not tell null from empty.
    pub legacy: bool,
    pub tier: Tier,
    pub block: BlockSchema,
}

#[derive(Debug)]
pub struct BlockSchema {
    pub attributes: BTreeMap<Name, AttributeSchema>,
    pub blocks: BTreeMap<Name, NestedSchema>,
    /// The object type of the block's value.
    pub ty: Type,
    /// Worked out on first use, since every instance asks.
    pub(super) blank: OnceCell<Value>,
    pub(super) has_sensitive: OnceCell<bool>,
}

#[derive(Debug)]
pub struct AttributeSchema {
    /// Where this is `Dynamic`, the value's own type counts.
    pub ty: Type,
    /// For an attribute made of attributes.
    pub nested: Option<NestedSchema>,
    /// A list or set of objects may also be written as blocks, as `ingress` usually is.
    pub as_blocks: Option<NestedSchema>,
    pub required: bool,
    pub optional: bool,
    pub computed: bool,
    pub sensitive: bool,
    pub write_only: bool,
    /// The summary of the error for setting it, if it cannot be set.
    pub read_only: Option<&'static str>,
    /// Taking it out of the configuration leaves it in the object, though it is not computed.
    pub stays: bool,
    pub replace: Replace,
    pub default: Option<Value>,
    /// Left out of a new object, it is known after apply.
    pub unknown_on_create: bool,
    pub on_update: OnUpdate,
}

#[derive(Debug)]
pub struct NestedSchema {
    pub nesting: Nesting,
    pub block: BlockSchema,
    pub min_items: usize,
    pub max_items: Option<usize>,
    /// When it is left out, the provider fills it in.
    pub computed: bool,
    /// Taking it out of the configuration leaves it in the object.
    pub stays: bool,
    /// About adding or removing one.
    pub replace: Replace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Nesting {
    Single,
    List,
    Set,
    Map,
}

/// Whether a change replaces the object.
#[derive(Debug, Default)]
pub struct Replace {
    pub when: ReplaceWhen,
    /// The dotted paths that the provider blames, when not the changed one.
    pub blamed: Vec<String>,
}

#[derive(Debug, Default)]
pub enum ReplaceWhen {
    Always,
    #[default]
    Never,
    Sometimes(Moves),
    Unmeasured,
}

/// Whether each kind of change replaced the object when it was measured.
#[derive(Debug, Default, serde::Deserialize)]
pub struct Moves {
    pub up: Option<bool>,
    pub down: Option<bool>,
    pub set: Option<bool>,
    pub unset: Option<bool>,
    pub unknown: Option<bool>,
}

/// What an update in place does to a computed attribute.
#[derive(Debug, Default)]
pub enum OnUpdate {
    #[default]
    Kept,
    Unknown,
    /// Unknown when one of these attributes changes.
    UnknownAfter(Vec<String>),
}

impl BlockSchema {
    pub fn new(
        attributes: BTreeMap<Name, AttributeSchema>,
        blocks: BTreeMap<Name, NestedSchema>,
    ) -> Self {
        let attribute_types = attributes
            .iter()
            .map(|(name, attribute)| (name.clone(), attribute.ty.clone()));
        let block_types = blocks
            .iter()
            .map(|(name, nested)| (name.clone(), nested.ty()));
        Self {
            ty: Type::object(attribute_types.chain(block_types)),
            blank: OnceCell::new(),
            has_sensitive: OnceCell::new(),
            attributes,
            blocks,
        }
    }
}

impl NestedSchema {
    /// Blocks that hold a dynamic attribute may differ in type, so they form a tuple.
    pub fn ty(&self) -> Type {
        let element = self.block.ty.clone();
        match self.nesting {
            Nesting::Single => element,
            _ if element.has_dynamic() => Type::Dynamic,
            Nesting::List => Type::list(element),
            Nesting::Set => Type::set(element),
            Nesting::Map => Type::map(element),
        }
    }
}
