//! A view of a plan's changes in which any two objects can be compared, without a schema.
//!
//! Each change has up to two objects: the one that exists (`before`, or "old") and the one that the
//! configuration asks for (`after`, or "new").

mod addresses;
mod leaves;

pub use addresses::*;
pub use leaves::*;

use crate::address::{Address, Mode};
use crate::collections::HashMap;
use crate::plan::{Change, Reason};
use crate::render::label;
use crate::report::{Action, Tier};
use std::cell::OnceCell;

/// A position in the plan's list of changes.
pub type ChangeId = usize;

pub struct Objects<'a> {
    pub changes: &'a [Change],
    /// Each pair is for the old object and the new one, and is worked out on first use.
    leaves: Vec<[OnceCell<Leaves>; 2]>,
    labels: Vec<[OnceCell<Option<String>>; 2]>,
    by_address: HashMap<&'a Address, ChangeId>,
    by_block: OnceCell<HashMap<String, Vec<ChangeId>>>,
}

impl<'a> Objects<'a> {
    pub fn new(changes: &'a [Change]) -> Self {
        let current = changes.iter().zip(0..).filter(|it| is_current(it.0));
        Self {
            changes,
            by_block: OnceCell::new(),
            leaves: vec![Default::default(); changes.len()],
            labels: vec![Default::default(); changes.len()],
            by_address: current.map(|(change, id)| (&change.address, id)).collect(),
        }
    }

    /// The managed instances.
    pub fn ids(&self) -> impl Iterator<Item = ChangeId> {
        (0..self.changes.len()).filter(|id| is_current(&self.changes[*id]))
    }

    pub fn with_action(&self, action: Action) -> impl Iterator<Item = ChangeId> {
        self.ids().filter(move |id| self.action(*id) == action)
    }

    pub fn at(&self, address: &Address) -> Option<ChangeId> {
        self.by_address.get(address).copied()
    }

    pub fn in_block(&self, name: &str) -> &[ChangeId] {
        let blocks = self.by_block.get_or_init(|| {
            let mut blocks: HashMap<String, Vec<ChangeId>> = HashMap::default();
            self.ids()
                .for_each(|id| blocks.entry(block(self.address(id))).or_default().push(id));
            blocks
        });
        blocks.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether the configuration sets a path's attribute, as far as can be told.
    pub fn is_argument(&self, id: ChangeId, path: &str) -> bool {
        let change = &self.changes[id];
        let name = attribute(path);
        if change.configured.fields().is_some() {
            let setting = change.configured.get(name);
            return setting.is_some_and(|it| !it.is_null() && it.member_count() != Some(0));
        }
        let schema = change.schema.block.attributes.get(name);
        change.schema.tier != Tier::Unknown && schema.is_some_and(|it| !it.computed)
    }

    pub fn address(&self, id: ChangeId) -> &'a Address {
        &self.changes[id].address
    }

    pub fn type_name(&self, id: ChangeId) -> &'a str {
        &self.address(id).resource.type_name
    }

    pub fn action(&self, id: ChangeId) -> Action {
        self.changes[id].action
    }

    pub fn exists(&self, id: ChangeId) -> bool {
        !self.changes[id].before.is_null()
    }

    /// Whether the configuration asks for an object at this address.
    pub fn is_wanted(&self, id: ChangeId) -> bool {
        !matches!(self.action(id), Action::Delete | Action::Forget)
    }

    /// Whether the object is updated in place or replaced.
    pub fn is_rewritten(&self, id: ChangeId) -> bool {
        self.action(id) == Action::Update || self.action(id).is_replace()
    }

    /// Whether the user asked for the replacement, with `terraform taint` or `-replace`.
    pub fn is_replaced_on_request(&self, id: ChangeId) -> bool {
        let reason = &self.changes[id].reason;
        matches!(reason, Some(Reason::Tainted | Reason::ReplaceRequested))
    }

    /// Whether the object that exists is destroyed or rewritten.
    pub fn is_affected(&self, id: ChangeId) -> bool {
        self.is_rewritten(id) || self.action(id) == Action::Delete
    }

    pub fn before(&self, id: ChangeId) -> &Leaves {
        self.leaves[id][0].get_or_init(|| leaves(&self.changes[id].before))
    }

    pub fn after(&self, id: ChangeId) -> &Leaves {
        self.leaves[id][1].get_or_init(|| leaves(&self.changes[id].after))
    }

    /// What people would call the old object, such as its Name tag.
    pub fn old_label(&self, id: ChangeId) -> Option<String> {
        self.label(id, 0)
    }

    pub fn new_label(&self, id: ChangeId) -> Option<String> {
        self.label(id, 1)
    }

    /// The label of the object at `old`, if the address `new` asks for the same one.
    pub fn kept_label(&self, old: ChangeId, new: ChangeId) -> Option<String> {
        let label = self.old_label(old);
        label.filter(|label| self.new_label(new).as_ref() == Some(label))
    }

    fn label(&self, id: ChangeId, side: usize) -> Option<String> {
        let change = &self.changes[id];
        let (type_name, sides) = (
            &change.address.resource.type_name,
            [&change.before, &change.after],
        );
        let find = || label(type_name, &sides[side].marked_like(sides[1 - side]));
        self.labels[id][side].get_or_init(find).clone()
    }

    /// Whether what is wanted at a path is known only after apply.
    pub fn is_unknown(&self, id: ChangeId, path: &str) -> bool {
        !value_at(&self.changes[id].after, path).is_wholly_known()
    }

    /// The paths at which an update or a replacement asks for another known value.
    pub fn changed_paths(&self, id: ChangeId) -> Vec<&str> {
        let (before, after) = (self.before(id), self.after(id));
        let set = after
            .iter()
            .filter(|(path, value)| before.get(path) != Some(value));
        // What a new object leaves out is mostly what the provider will fill in again.
        let unset = before.iter().filter(|(path, _)| {
            !after.contains_key(path)
                && (self.action(id) == Action::Update || self.forces(id, path))
                && !self.is_unknown(id, path)
        });
        set.chain(unset).map(|(path, _)| &**path).collect()
    }

    /// Whether the plan blames this path's attribute for a replacement.
    pub fn forces(&self, id: ChangeId, path: &str) -> bool {
        self.forcing(id).any(|name| name == attribute(path))
    }

    /// The arguments that force a replacement.
    pub fn forcing(&self, id: ChangeId) -> impl Iterator<Item = &'a str> + use<'a> {
        let paths = self.changes[id].replace_paths.iter();
        paths.filter_map(|path| Some(&**path.0.first()?.name()?))
    }
}

/// Whether a change is to a managed instance, and not to a data source or a deposed object.
pub fn is_current(change: &Change) -> bool {
    change.address.resource.mode == Mode::Managed && change.deposed.is_none()
}
