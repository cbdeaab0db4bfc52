//! Which objects hold which others' ids. A plan has no references, but these give most of them away.

use super::IdReference;
use crate::collections::HashMap;
use crate::objects::{Id, Objects, attribute, keys};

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

/// For each value that may be an id, the objects that have it and whether the provider made it up.
pub struct IdIndex(HashMap<String, Vec<(Id, bool)>>);

impl IdIndex {
    pub fn new(objects: &Objects) -> Self {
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
        Self(owners)
    }

    pub fn owner(&self, value: &str) -> Option<Id> {
        Some(self.0.get(value)?.iter().find(|(_, made_up)| *made_up)?.0)
    }

    /// The ids in an old object, whole or inside a longer text.
    pub fn search(&self, objects: &Objects, holder: Id) -> Vec<IdReference> {
        let mut references = Vec::new();
        if !objects.is_affected(holder) {
            return references;
        }
        for (path, value) in objects.before(holder) {
            if matches!(attribute(path), "id" | "arn" | "output") {
                continue;
            }
            let owner = |text: &str| self.best_owner(objects, holder, path, text);
            let found = |owner| IdReference {
                holder,
                path: path.clone(),
                owner,
            };
            match owner(value) {
                Some(owner) => references.push(found(owner)),
                None => references.extend(pieces(value).filter_map(owner).map(found)),
            }
        }
        references
    }

    fn best_owner(&self, objects: &Objects, holder: Id, path: &str, text: &str) -> Option<Id> {
        let owners = self.0.get(text)?;
        let address = objects.address(holder);
        let type_length = |id: Id| objects.address(id).resource.type_name.len();
        // A bucket's settings take the bucket's id as their own, and have the longer type name.
        let is_own = owners.contains(&(holder, true));
        let plausible = owners.iter().filter(|(id, made_up)| match made_up {
            true => !is_own || type_length(*id) < type_length(holder),
            false => {
                objects.address(*id).resource != address.resource
                    && objects.is_affected(*id)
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
