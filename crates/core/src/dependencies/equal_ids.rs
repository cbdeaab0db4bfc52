//! Guesses what an old object read from the ids that it holds. If a server's `subnet_id` equals a
//! subnet's `id`, the server probably refers to that subnet.
//!
//! Equal values can be chance, as with a bucket and a user that are both called `logs`. So each
//! guess is checked against what the argument is known to read.

use super::{BlocksRead, IdReference, Source};
use crate::collections::HashMap;
use crate::objects::{ChangeId, Objects, attribute, block, keys};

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

/// These may equal another object's value by chance, so they count only where that value becomes
/// unknown.
const ECHOED: &[&str] = &["output", "name"];

/// A value that more objects than this have as their id is taken to point at none.
const MOST_OWNERS: usize = 6;

/// A shorter piece of a text is too likely to be a word.
const SHORTEST_EMBEDDED: usize = 8;

/// For each value that may be an id, the objects that have it and whether the provider made it up.
pub struct IdIndex(HashMap<String, Vec<(ChangeId, bool)>>);

impl IdIndex {
    pub fn new(objects: &Objects) -> Self {
        let mut owners: HashMap<String, Vec<(ChangeId, bool)>> = HashMap::default();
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

    pub fn owner(&self, value: &str) -> Option<ChangeId> {
        Some(self.0.get(value)?.iter().find(|(_, made_up)| *made_up)?.0)
    }

    /// By holder, the ids in each affected object, whole or inside a longer text.
    pub fn references(&self, objects: &Objects, source: Source) -> Vec<Vec<IdReference>> {
        let mut found = vec![Vec::new(); objects.changes.len()];
        let mut by_argument = HashMap::default();
        for holder in objects.ids().filter(|id| objects.is_affected(*id)) {
            let address = objects.address(holder);
            for (path, value) in objects.before(holder) {
                let argument = attribute(path);
                if matches!(argument, "id" | "arn" | "output") {
                    continue;
                }
                let mut reference = |text: &str| {
                    let owners = self.0.get(text)?;
                    let read: &BlocksRead = by_argument
                        .entry((block(address), argument))
                        .or_insert_with(|| source.blocks_read(address, argument));
                    let owner = best_owner(objects, holder, path, owners, read)?;
                    // A block that is gone may have been read until this very edit.
                    let reads_nothing = read.is_complete && read.names.is_empty();
                    let is_chance = reads_nothing && source.declares(objects.address(owner));
                    (!is_chance).then(|| IdReference {
                        holder,
                        path: path.clone(),
                        owner,
                    })
                };
                match reference(value) {
                    Some(whole) => found[holder].push(whole),
                    None => found[holder].extend(pieces(value).filter_map(reference)),
                }
            }
        }
        found
    }
}

/// Of the objects that have one value as their id, the one that `holder` most likely means. One in
/// a block that the argument reads comes first.
fn best_owner(
    objects: &Objects,
    holder: ChangeId,
    path: &str,
    owners: &[(ChangeId, bool)],
    read: &BlocksRead,
) -> Option<ChangeId> {
    let address = objects.address(holder);
    let type_length = |id: ChangeId| objects.type_name(id).len();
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
    let rank = |(id, made_up): &&(ChangeId, bool)| {
        let other = objects.address(*id);
        let is_unread = owners.len() > 1 && !read.names.contains(&block(other));
        let has_other_keys = !keys(other).eq(keys(address));
        (is_unread, !made_up, type_length(*id), has_other_keys)
    };
    plausible.min_by_key(rank).map(|(id, _)| *id)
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
