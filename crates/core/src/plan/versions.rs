//! Builds the assumption that a plan records when a provider's version is not the newest measured
//! one.

use super::{Assumed, Assumption, Change};
use crate::address::{Address, Mode};
use crate::collections::HashMap;
use crate::provider::{Schema, VersionInUse};
use crate::report::Action;
use std::rc::Rc;

/// `upgraded` has the schema that each object was stored with, where that is not the one in use.
pub fn assumption(
    in_use: &VersionInUse,
    changes: &[Change],
    upgraded: &HashMap<Address, Rc<Schema>>,
) -> Option<Assumption> {
    let provider = in_use.release.provider;
    // An object that no block asks for is destroyed by every version alike.
    let planned = changes.iter().filter(|change| {
        let resource = &change.address.resource;
        resource.mode == Mode::Managed
            && resource.type_name.split('_').next() == Some(provider)
            && !matches!(change.action, Action::Delete | Action::Forget)
            && (!in_use.is_newest_measured() || upgraded.contains_key(&change.address))
    });
    let (changed, others): (Vec<_>, Vec<_>) =
        planned.partition(|change| change.is_update_or_replace());
    if in_use.is_newest_measured() && changed.is_empty() && others.is_empty() {
        return None;
    }
    // The state does not tell what the real object has for an attribute that is new to it.
    let is_decided = |change: &&Change| {
        upgraded.get(&change.address).is_some_and(|stored| {
            let mut fields = change.after.fields().into_iter().flatten();
            fields.any(|(name, after)| {
                stored.block.ty.attribute(name).is_none()
                    && !change.configured.field(name).is_empty()
                    && change.before.get(name) != Some(after)
            })
        })
    };
    let address = |change: &Change| change.address.clone();
    let assumed = Assumed::ProviderVersion {
        provider: provider.into(),
        measured: in_use.release.version.to_string(),
        in_use: in_use
            .named
            .clone()
            .filter(|_| !in_use.is_newest_measured()),
    };
    let affected = if changed.is_empty() {
        &others
    } else {
        &changed
    };
    Some(Assumption {
        decided: changed
            .iter()
            .copied()
            .filter(is_decided)
            .map(address)
            .collect(),
        // What replaces an object seldom changes within a major version.
        could_destroy: in_use.is_other_major
            && changed.iter().any(|it| it.action == Action::Update),
        ..Assumption::new(assumed, affected.iter().copied().map(address).collect())
    })
}
