//! How a chain ends: what changes in the object, and whether that was meant.

use crate::explain::Analysis;
use crate::explain::trace::TRIGGERS;
use crate::explain::words::{self, code, list, plural, sentence};
use crate::identity::objects::{Id, attribute, steps, value_at};
use crate::identity::{Fate, Match};
use crate::report::{Role, Sentence};

impl Analysis<'_> {
    /// What changes, and what that comes to.
    pub(super) fn rewrite(&self, id: Id, follows: bool) -> Vec<Sentence> {
        let objects = &self.evidence.objects;
        let (change, arguments) = (&objects.changes[id], self.evidence.deciding_arguments(id));
        let (address, outcome) = (self.address(id), self.outcome(id));
        let Some(first) = arguments.first().filter(|first| **first != TRIGGERS) else {
            let text = match arguments.is_empty() {
                true => format!("{address} {outcome}."),
                false => format!(
                    "Something that its {} names is changing, so {address} {outcome}.",
                    code(TRIGGERS)
                ),
            };
            return vec![sentence(text, self.header(id))];
        };
        let paths: Vec<&str> = objects
            .changed_paths(id)
            .into_iter()
            .filter(|path| arguments.contains(&attribute(path)))
            .collect();
        let names = list(arguments.iter().map(code));
        let what = match &paths[..] {
            [path] if arguments.len() == 1 => {
                let (old, new) = (
                    value_at(&change.before, path),
                    value_at(&change.after, path),
                );
                let is_secret = old.has_sensitive() || new.has_sensitive();
                let name = code(
                    steps(path)
                        .filter(|step| step.parse::<usize>().is_err())
                        .take(if is_secret { 1 } else { usize::MAX })
                        .collect::<Vec<_>>()
                        .join("."),
                );
                match is_secret || old.weight().max(new.weight()) > 50 {
                    true => format!("{name} changes"),
                    false => format!(
                        "{name} changes from {} to {}",
                        words::value(&old),
                        words::value(&new)
                    ),
                }
            }
            [] if arguments.iter().all(|name| objects.is_unknown(id, name)) => format!(
                "{names} {} unknown until apply",
                plural(arguments.len(), "is", "are")
            ),
            _ => format!("{names} {}", plural(arguments.len(), "changes", "change")),
        };
        let effect = match change.action.is_replace() {
            true => format!("That cannot be done in place, so {address} is replaced."),
            false => format!("That is done in place: {address} is updated."),
        };
        let so = if follows { "So " } else { "" };
        vec![
            sentence(format!("{so}{what}."), self.argument(id, first)),
            sentence(effect, self.header(id)),
        ]
    }

    pub(super) fn drift(&self, id: Id) -> Option<Sentence> {
        let drift = self.evidence.drift.get(self.evidence.objects.address(id))?;
        let names = self.evidence.deciding_arguments(id).into_iter();
        let names: Vec<_> = names
            .filter(|name| drift.before.get(name) != drift.after.get(name))
            .map(code)
            .collect();
        let was = plural(names.len(), "was", "were");
        (!names.is_empty()).then(|| {
            sentence(
                format!(
                    "{} {was} changed outside Terraform, and the configuration says otherwise.",
                    list(names.into_iter())
                ),
                None,
            )
        })
    }

    pub(super) fn conclusion(&self, id: Id) -> Option<String> {
        let objects = &self.evidence.objects;
        if let Some(doubt) = self.blame.doubts.get(&id) {
            return Some(self.doubt(doubt));
        }
        let object = self.name(id).unwrap_or_else(|| "this object".into());
        Some(
            match (self.blame.roles[id], self.evidence.pairing.fates[id]) {
                (Role::Collateral, Fate::Wanted(at, Match::Interchangeable)) => {
                    format!(
                        "It is collateral: the configuration still asks for it. It cannot be told \
                         from its siblings, so {} is one place that would do.",
                        self.address(at)
                    )
                }
                (Role::Collateral, Fate::Wanted(at, Match::Edited)) => format!(
                    "It is likely collateral: {} differs from it only in what can be changed in \
                     place.",
                    self.address(at)
                ),
                (Role::Collateral, Fate::Wanted(at, _)) => format!(
                    "It is collateral: the configuration still asks for {object}, now at {}.",
                    self.address(at)
                ),
                (Role::Collateral, _) => "It is collateral: your edit did not ask for this.".into(),
                (_, Fate::Wanted(at, Match::Shifted)) if objects.is_hit(id) => {
                    format!(
                        "The configuration still asks for {object}, now at {}, but it would be \
                         replaced even with no shift.",
                        self.address(at)
                    )
                }
                (_, Fate::Dropped) if objects.action(id).destroys() => {
                    format!("This one was meant to go: nothing asks for {object} any more.")
                }
                (_, Fate::Dropped) => format!("This one was meant to go, yet {object} survives."),
                (_, Fate::Indistinct) => "It cannot be told from its siblings, so nothing says \
                                          that this is the one you meant."
                    .into(),
                _ if self.blame.suspects.contains(&id) => "It takes over a sibling's value, as if \
                                                           by position. A plan alone cannot say \
                                                           whether you meant that."
                    .into(),
                _ => return None,
            },
        )
    }
}
