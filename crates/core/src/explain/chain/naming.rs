//! What sentences call edits, objects and actions, and where they point.

use crate::explain::words::{self, code};
use crate::explain::{Analysis, edit};
use crate::identity::objects::{Id, leaves};
use crate::report::{Action, Place, Sentence};
use crate::value::Value;

impl Analysis<'_> {
    pub(super) fn edits(&self, id: Id, argument: &str) -> Vec<Sentence> {
        if self.evidence.then.is_none() {
            return Vec::new();
        }
        let key = (self.evidence.spoken_for(id), argument.to_owned());
        let edits = self
            .openings
            .get(key, || match &*self.evidence.traces(id, argument) {
                [Some(now), Some(then)] => {
                    let change = &self.evidence.objects.changes[id];
                    let is_secret = [&change.before, &change.after]
                        .iter()
                        .any(|object| object.field(argument).has_sensitive());
                    edit::between(then, now, &|value| !is_secret && self.is_showable(value))
                }
                _ => Vec::new(),
            });
        (*edits).clone()
    }

    /// A value from the configuration may bear no mark, and yet end up in a sensitive attribute.
    pub(super) fn is_showable(&self, value: &Value) -> bool {
        let secrets = self.secrets.get_or_init(|| {
            let objects = self
                .evidence
                .objects
                .changes
                .iter()
                .flat_map(|change| [&change.before, &change.after]);
            let secret_parts = |object: &Value| -> Vec<Value> {
                object
                    .sensitive_paths()
                    .iter()
                    .filter_map(|path| object.at(&path.0))
                    .cloned()
                    .collect()
            };
            objects
                .flat_map(secret_parts)
                .flat_map(|part| leaves(&part).into_values())
                .collect()
        });
        value.is_wholly_known()
            && !value.has_sensitive()
            && (secrets.is_empty() || !leaves(value).values().any(|leaf| secrets.contains(leaf)))
    }

    pub fn address(&self, id: Id) -> String {
        code(self.evidence.objects.address(id))
    }

    /// What people call the object that exists, unless that is an id or its successor's name too.
    pub(super) fn name(&self, id: Id) -> Option<String> {
        let (objects, holdings) = (&self.evidence.objects, &self.evidence.pairing.holdings);
        let label = objects.old_label(id)?;
        let is_id = holdings
            .owner(&label)
            .is_some_and(|owner| owner != id && objects.old_label(owner).as_ref() != Some(&label));
        let others = [
            self.evidence.arrivals.get(&id).copied(),
            self.evidence.wanted_at(id),
        ];
        let is_shared = others
            .into_iter()
            .flatten()
            .any(|other| objects.old_label(other).as_ref() == Some(&label));
        (!is_id && !is_shared).then(|| words::name(&label))
    }

    pub fn object(&self, id: Id) -> String {
        self.name(id)
            .unwrap_or_else(|| format!("the object at {}", self.address(id)))
    }

    pub fn outcome(&self, id: Id) -> &'static str {
        match self.evidence.objects.action(id) {
            Action::NoOp => "is not changed",
            Action::Create => "is created",
            Action::Read => "is read",
            Action::Update => "is updated in place",
            Action::Delete => "is destroyed",
            Action::Forget => "is forgotten",
            Action::CreateThenForget => "is created again, and the old object is forgotten",
            Action::DeleteThenCreate | Action::CreateThenDelete => "is replaced",
        }
    }

    pub(super) fn header(&self, id: Id) -> Option<Place> {
        Some(
            self.evidence
                .now?
                .sources
                .place(self.evidence.objects.changes[id].declared?),
        )
    }

    pub(super) fn argument(&self, id: Id, name: &str) -> Option<Place> {
        let traces = self.evidence.traces(id, name);
        let own = traces[0].as_ref().and_then(|trace| trace.origins.last());
        own.map(|origin| origin.place.clone())
            .or_else(|| self.header(id))
    }
}
