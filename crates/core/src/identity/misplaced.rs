//! Finds objects that a wrong `moved` block or `state mv` has put at another object's address.
//!
//! Terraform then rewrites the object to fit the address. Meanwhile the object that belongs there
//! is destroyed, or the one that was moved is created again.

use super::pairing::{Fate, Match};
use super::search::Search;
use crate::address::Key;
use crate::objects::{ChangeId, Objects, keys};
use std::collections::BTreeMap;

/// With more on one side than this, only names are compared.
const MOST_COMPARED: usize = 64;

/// `types` has the objects that are destroyed, and those that are created.
pub fn find(search: &mut Search, types: &BTreeMap<&str, [Vec<ChangeId>; 2]>) {
    let (objects, likeness) = (search.objects, search.likeness());
    let mut suspects: BTreeMap<&str, Vec<ChangeId>> = BTreeMap::new();
    for id in objects.ids() {
        if (search.is_unplaced(id) || search.is_vacant(id)) && is_suspect(objects, id) {
            suspects.entry(objects.type_name(id)).or_default().push(id);
        }
    }
    for (type_name, suspects) in suspects {
        let [destroyed, created] = types.get(type_name).cloned().unwrap_or_default();
        let (old, new) = search.free(
            &[destroyed, suspects.clone()].concat(),
            &[created, suspects.clone()].concat(),
        );
        let mut pairs = search.by_label(&old, &new);
        let is_small = old.len().max(new.len()) <= MOST_COMPARED;
        for &place in new.iter().filter(|_| is_small) {
            let is_equal = |id: &&ChangeId| likeness.differences(**id, place).is_empty();
            let mut equal = old.iter().filter(is_equal);
            if let (Some(&object), None) = (equal.next(), equal.next()) {
                pairs.push((object, place));
            }
        }
        for (old, new) in pairs {
            let has_suspect = objects.is_rewritten(old) || objects.is_rewritten(new);
            if has_suspect && old != new && search.is_unplaced(old) && search.is_vacant(new) {
                search.pair(old, new, Match::Misplaced);
            }
        }
        for id in suspects {
            if search.fates[id] == Fate::Unsettled && !search.is_vacant(id) {
                search.fates[id] = Fate::Dropped;
            }
        }
    }
}

/// Whether an object may be at the wrong address: the plan both moves and rewrites it, or gives it
/// a name that is made from a key which its old name lacks.
fn is_suspect(objects: &Objects, id: ChangeId) -> bool {
    let is_renamed_after = |key: &Key| match (key, objects.old_label(id), objects.new_label(id)) {
        (Key::Name(key), Some(was), Some(is)) => {
            key.contains(char::is_alphabetic) && is.contains(&**key) && !was.contains(&**key)
        }
        _ => false,
    };
    objects.is_rewritten(id)
        && !objects.changed_paths(id).is_empty()
        && (objects.changes[id].previous_address.is_some()
            || keys(objects.address(id)).any(is_renamed_after))
}
