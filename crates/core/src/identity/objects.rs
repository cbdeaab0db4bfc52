//! A plan's objects, flattened so that any two can be compared without a schema.

use crate::address::{Address, Key, Mode};
use crate::collections::{HashMap, SortedMap};
use crate::plan::Change;
use crate::render::label;
use crate::report::{Action, Tier};
use crate::value::{Data, Path, PathStep, Value};
use std::cell::OnceCell;
use std::fmt::Write;

/// A position in the plan's list of changes.
pub type Id = usize;

/// Each known scalar that is not empty, by its dotted path. Secrets are in it, so it is never shown.
pub type Leaves = SortedMap<String, String>;

pub struct Objects<'a> {
    pub changes: &'a [Change],
    /// Both are of the object that exists, and of the one that is wanted.
    leaves: Vec<[OnceCell<Leaves>; 2]>,
    labels: Vec<[OnceCell<Option<String>>; 2]>,
    by_address: HashMap<&'a Address, Id>,
    by_block: OnceCell<HashMap<String, Vec<Id>>>,
}

impl<'a> Objects<'a> {
    pub fn new(changes: &'a [Change]) -> Self {
        let current = changes
            .iter()
            .enumerate()
            .filter(|(_, change)| is_current(change));
        Self {
            changes,
            by_block: OnceCell::new(),
            leaves: vec![Default::default(); changes.len()],
            labels: vec![Default::default(); changes.len()],
            by_address: current.map(|(id, change)| (&change.address, id)).collect(),
        }
    }

    /// The managed instances.
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        (0..self.changes.len()).filter(|id| is_current(&self.changes[*id]))
    }

    pub fn at(&self, address: &Address) -> Option<Id> {
        self.by_address.get(address).copied()
    }

    pub fn in_block(&self, name: &str) -> &[Id] {
        let blocks = self.by_block.get_or_init(|| {
            let mut blocks: HashMap<String, Vec<Id>> = HashMap::default();
            self.ids()
                .for_each(|id| blocks.entry(block(self.address(id))).or_default().push(id));
            blocks
        });
        blocks.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether the configuration sets a path's attribute, as far as can be told.
    pub fn is_argument(&self, id: Id, path: &str) -> bool {
        let change = &self.changes[id];
        match change.configured.fields() {
            Some(settings) => settings
                .get(attribute(path))
                .is_some_and(|setting| !setting.is_null() && setting.member_count() != Some(0)),
            None => {
                change.schema.tier != Tier::Unknown
                    && change
                        .schema
                        .block
                        .attributes
                        .get(attribute(path))
                        .is_some_and(|schema| !schema.computed)
            }
        }
    }

    pub fn address(&self, id: Id) -> &'a Address {
        &self.changes[id].address
    }

    pub fn action(&self, id: Id) -> Action {
        self.changes[id].action
    }

    pub fn exists(&self, id: Id) -> bool {
        !self.changes[id].before.is_null()
    }

    pub fn is_wanted(&self, id: Id) -> bool {
        !matches!(self.action(id), Action::Delete | Action::Forget)
    }

    pub fn is_rewritten(&self, id: Id) -> bool {
        self.action(id) == Action::Update || self.action(id).is_replace()
    }

    /// Whether the object that exists is destroyed or rewritten.
    pub fn is_hit(&self, id: Id) -> bool {
        self.is_rewritten(id) || self.action(id) == Action::Delete
    }

    pub fn before(&self, id: Id) -> &Leaves {
        self.leaves[id][0].get_or_init(|| leaves(&self.changes[id].before))
    }

    pub fn after(&self, id: Id) -> &Leaves {
        self.leaves[id][1].get_or_init(|| leaves(&self.changes[id].after))
    }

    pub fn old_label(&self, id: Id) -> Option<String> {
        self.label(id, 0)
    }

    pub fn new_label(&self, id: Id) -> Option<String> {
        self.label(id, 1)
    }

    fn label(&self, id: Id, side: usize) -> Option<String> {
        let Change {
            address,
            before,
            after,
            ..
        } = &self.changes[id];
        let sides = [before, after];
        let find = || {
            label(
                &address.resource.type_name,
                &sides[side].marked_like(sides[1 - side]),
            )
        };
        self.labels[id][side].get_or_init(find).clone()
    }

    /// Whether what is wanted at a path is known only after apply.
    pub fn is_unknown(&self, id: Id, path: &str) -> bool {
        !value_at(&self.changes[id].after, path).is_wholly_known()
    }

    /// The paths at which an update or a replacement asks for another known value.
    pub fn changed_paths(&self, id: Id) -> Vec<&str> {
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
    pub fn forces(&self, id: Id, path: &str) -> bool {
        self.forcing(id).any(|name| name == attribute(path))
    }

    pub fn forcing(&self, id: Id) -> impl Iterator<Item = &'a str> + use<'a> {
        let paths = self.changes[id].replace_paths.iter();
        paths.filter_map(|path| Some(&**path.0.first()?.name()?))
    }
}

fn is_current(change: &Change) -> bool {
    change.address.resource.mode == Mode::Managed && change.deposed.is_none()
}

/// Stands between the steps of a path, since a map's keys may hold dots.
const STEP: char = '\u{1f}';

pub fn attribute(path: &str) -> &str {
    path.split(STEP).next().unwrap_or(path)
}

pub fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split(STEP)
}

/// The path itself, and then each shorter one that leads to it.
pub fn prefixes(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(path.rsplit_once(STEP)?.0))
}

pub fn flat_path(path: &Path) -> String {
    let step = |step: &PathStep| match step {
        PathStep::Attribute(name) | PathStep::Key(name) => name.to_string(),
        PathStep::Index(index) => index.to_string(),
    };
    Vec::from_iter(path.0.iter().map(step)).join(&STEP.to_string())
}

/// The part at a path, or the unknown that hides it. It carries the marks of all that is around it.
pub fn value_at(object: &Value, path: &str) -> Value {
    steps(path).fold(object.clone(), |parent, step| {
        let item = || parent.items()?.get(step.parse::<usize>().ok()?);
        match parent.get(step).or_else(item) {
            Some(member) => member.clone().marked(parent.is_sensitive()),
            None if parent.is_known() => Value::NULL.marked(parent.is_sensitive()),
            None => parent,
        }
    })
}

pub fn scalar(value: &Value) -> Option<String> {
    match value.data() {
        Data::String(text) if !text.is_empty() => Some(text.to_string()),
        Data::Number(number) => Some(number.to_string()),
        Data::Bool(true) => Some("true".into()),
        _ => None,
    }
}

pub fn leaves(object: &Value) -> Leaves {
    fn collect(value: &Value, path: &mut String, found: &mut Vec<(String, String)>) {
        let mut enter = |step: &str, member: &Value| {
            let length = path.len();
            // tags_all repeats tags.
            if !member.is_null() && (length > 0 || step != "tags_all") {
                path.extend((length > 0).then_some(STEP));
                path.push_str(step);
                collect(member, path, found);
                path.truncate(length);
            }
        };
        if let Some(fields) = value.fields() {
            fields.iter().for_each(|(name, field)| enter(name, field));
        } else if let Some(items) = value.items() {
            for (at, item) in items.iter().enumerate() {
                enter(&at.to_string(), item);
            }
        } else if let Some(text) = scalar(value) {
            found.push((path.clone(), text));
        }
    }
    let mut found = Vec::new();
    collect(object, &mut String::new(), &mut found);
    found.into_iter().collect()
}

pub fn without_digits(text: &str) -> String {
    text.replace(|character: char| character.is_ascii_digit(), "")
}

/// The keys of an address, outermost first. The last is the resource's own.
pub fn keys(address: &Address) -> impl Iterator<Item = &Key> {
    address
        .module
        .0
        .iter()
        .map(|step| &step.key)
        .chain([&address.key])
}

/// The keys that show in an address, which leaves out blocks with no `count` or `for_each`.
pub fn written_keys(address: &Address) -> impl Iterator<Item = &Key> {
    keys(address).filter(|key| **key != Key::None)
}

pub fn key_at(address: &Address, level: usize) -> &Key {
    address
        .module
        .0
        .get(level)
        .map_or(&address.key, |step| &step.key)
}

pub fn with_key_at(address: &Address, level: usize, key: Key) -> Address {
    let mut steps = address.module.0.to_vec();
    let Some(step) = steps.get_mut(level) else {
        return address.with_key(key);
    };
    step.key = key;
    Address {
        module: crate::address::ModulePath(steps.into()),
        ..address.clone()
    }
}

/// The address of the block, with no keys.
pub fn block(address: &Address) -> String {
    let mut name = String::with_capacity(64);
    for call in address.module.calls() {
        name.extend(["module.", call, "."]);
    }
    let _ = write!(name, "{}", address.resource);
    name
}
