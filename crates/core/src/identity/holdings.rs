//! Which objects hold which others' ids. A plan has no references, but these give most of them away.

use super::objects::{Id, Objects, attribute, flat_path, keys};
use crate::address::Address;
use crate::collections::HashMap;
use crate::plan::Awaited;
use crate::value::Path;

/// Attributes that the provider makes up, and that others copy to point at the object.
const MADE_UP: &[&str] = &[
    "id",
    "arn",
    "self_link",
    "unique_id",
    "private_ip",
    "public_ip",
    "dns_name",
    "fqdn",
    "endpoint",
    "result",
    "hex",
];

/// These may equal another object's value by chance, so they count only where that value becomes unknown.
const ECHOED: &[&str] = &["output", "name"];

/// A value that more objects than this answer to points at none.
const MOST_OWNERS: usize = 6;

/// A shorter piece of a text is too likely to be a word.
const SHORTEST_EMBEDDED: usize = 8;

pub struct Held {
    pub path: String,
    pub owner: Id,
}

/// By holder. Only objects that the plan destroys or rewrites are looked into.
pub struct Holdings {
    held: Vec<Vec<Held>>,
    /// The new objects that each instance's unknown arguments wait for, where the plan knows.
    awaited: HashMap<Id, Vec<Held>>,
    owners: HashMap<String, Vec<(Id, bool)>>,
}

impl Holdings {
    pub fn new(objects: &Objects, awaited: &Awaited) -> Self {
        let mut owners: HashMap<String, Vec<(Id, bool)>> = HashMap::default();
        for id in objects.ids() {
            for name in MADE_UP.iter().chain(ECHOED) {
                if let Some(text) = objects.changes[id].before.text(name) {
                    let known = owners.entry(text.to_owned()).or_default();
                    if known.last().is_none_or(|(last, _)| *last != id) {
                        known.push((id, MADE_UP.contains(name)));
                    }
                }
            }
        }
        owners.retain(|_, known| known.len() <= MOST_OWNERS);
        let link = |(path, owner): &(Path, Address)| {
            Some(Held {
                path: flat_path(path),
                owner: objects.at(owner)?,
            })
        };
        let awaited = awaited.iter().filter_map(|(holder, links)| {
            Some((objects.at(holder)?, links.iter().filter_map(link).collect()))
        });
        let mut holdings = Self {
            awaited: awaited.collect(),
            held: Vec::new(),
            owners,
        };
        holdings.held = (0..objects.changes.len())
            .map(|id| holdings.search(objects, id))
            .collect();
        holdings
    }

    pub fn of(&self, holder: Id) -> &[Held] {
        &self.held[holder]
    }

    pub fn awaited_by(&self, holder: Id) -> &[Held] {
        self.awaited.get(&holder).map_or(&[], Vec::as_slice)
    }

    /// The object that a value is the id of.
    pub fn owner(&self, value: &str) -> Option<Id> {
        self.owners
            .get(value)?
            .iter()
            .find(|(_, made_up)| *made_up)
            .map(|(id, _)| *id)
    }

    fn search(&self, objects: &Objects, holder: Id) -> Vec<Held> {
        let mut held = Vec::new();
        if !objects.is_hit(holder) {
            return held;
        }
        for (path, value) in objects.before(holder) {
            if matches!(attribute(path), "id" | "arn" | "output") {
                continue;
            }
            let owner = |text: &str| self.best_owner(objects, holder, path, text);
            let found = |owner| Held {
                path: path.clone(),
                owner,
            };
            match owner(value) {
                Some(owner) => held.push(found(owner)),
                None => held.extend(pieces(value).filter_map(owner).map(found)),
            }
        }
        held
    }

    fn best_owner(&self, objects: &Objects, holder: Id, path: &str, text: &str) -> Option<Id> {
        let owners = self.owners.get(text)?;
        let address = objects.address(holder);
        let type_length = |id: Id| objects.address(id).resource.type_name.len();
        // A bucket's settings take the bucket's id as their own, and have the longer type name.
        let is_own = owners.contains(&(holder, true));
        let plausible = owners.iter().filter(|(id, made_up)| match made_up {
            true => !is_own || type_length(*id) < type_length(holder),
            false => {
                objects.address(*id).resource != address.resource
                    && objects.is_hit(*id)
                    && objects.is_unknown(holder, path)
                    && !objects.is_unknown(*id, path)
            }
        });
        let rank = |(id, made_up): &&(Id, bool)| {
            (
                !made_up,
                type_length(*id),
                !keys(objects.address(*id)).eq(keys(address)),
            )
        };
        plausible.min_by_key(rank).map(|(id, _)| *id)
    }
}

/// What may be an id inside a longer text, such as a policy or a script.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"-_.:/".contains(c));
    let forms = words.flat_map(|word| {
        let parts = word
            .split([':', '/'])
            .filter(move |part| part.len() < word.len());
        [word.trim_end_matches([':', '/', '.'])]
            .into_iter()
            .chain(parts)
    });
    forms.filter(move |piece| (SHORTEST_EMBEDDED..text.len()).contains(&piece.len()))
}
