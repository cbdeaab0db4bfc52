//! Lists the moves that take each object from its index to its key.

use super::Job;
use super::keys::Shape;
use crate::address::Key;
use crate::collections::HashSet;
use crate::config::{Endpoint, Segment};
use crate::diagnostic::Span;
use crate::identity::Certainty;
use crate::identity::entries::{Basis, Matching};
use crate::repair::blocks::{Doubt, Move};
use crate::syntax::Block;

/// What one instance of the module needs.
pub struct InstanceMoves {
    pub moves: Vec<Move>,
    /// The objects that are left at their positions, to be destroyed.
    pub removed: Vec<Endpoint>,
    /// The addresses that the configuration asks for.
    pub wanted: HashSet<Endpoint>,
}

impl InstanceMoves {
    /// The same, seen from the root module.
    pub fn within(&self, module: &Endpoint) -> Self {
        Self {
            moves: self.moves.iter().map(|it| it.within(module)).collect(),
            removed: self.removed.iter().map(|it| module.join(&it.0)).collect(),
            wanted: self.wanted.iter().map(|it| module.join(&it.0)).collect(),
        }
    }
}

impl Job<'_> {
    /// The `moved` blocks that Terraform would reject beside the new ones, with their lines: a
    /// blocked try at renumbering, and the way back from an earlier `for_each`.
    pub fn obsolete_moves(&self) -> Vec<Span> {
        let occupied: HashSet<_> = self
            .existing_objects()
            .map(|(location, _)| (&self.group.members[location.member].segment, location.key))
            .collect();
        let is_obsolete = |block: &Block| {
            let end = |name| Endpoint::decode(&block.body.argument(name)?.value).ok();
            let (from, to) = (end("from")?, end("to")?);
            let ([source, Segment::Key(key)], [destination, Segment::Key(Key::Index(_))]) =
                (&from.0[..], &to.0[..])
            else {
                return None;
            };
            let is_member = self
                .group
                .members
                .iter()
                .any(|member| member.segment == *source);
            let is_in_the_way =
                matches!(key, Key::Name(_)) || occupied.contains(&(source, key.clone()));
            Some(source == destination && is_member && is_in_the_way)
        };
        let with_blank_lines = |block: &Block| {
            let after = &self.code.texts[&block.span.file][block.span.end..];
            let blank = after.len() - after.trim_start_matches(['\r', '\n']).len();
            Span {
                end: block.span.end + blank,
                ..block.span
            }
        };
        let moves = self
            .code
            .blocks
            .iter()
            .filter(|block| &*block.kind == "moved");
        moves
            .filter(|block| is_obsolete(block) == Some(true))
            .map(with_blank_lines)
            .collect()
    }

    /// The moves of each instance of the module, relative to it.
    pub fn moves(&self, matchings: &[Matching]) -> Vec<InstanceMoves> {
        let place = |(location, _): (super::group::Location, _)| {
            (location.instance, location.member, location.key)
        };
        let occupied: HashSet<_> = self.existing_objects().map(place).collect();
        let states = self.starts.iter().map(|start| start.subject.state);
        let stored: HashSet<_> = self.group.objects(states).map(place).collect();
        let configs = self.starts.iter().map(|it| &it.planned.program.config);
        let already_moved: HashSet<_> = configs
            .flat_map(|config| &config.modules)
            .flat_map(|module| &module.declared.moved)
            .filter_map(|moved| moved.from.resource())
            .collect();
        let members = self.group.members.iter().enumerate();
        let members = Vec::from_iter(members.filter(|(_, member)| !member.is_data()));

        let of_instance = |(instance, matching): (usize, &Matching)| {
            let mut own = InstanceMoves {
                moves: Vec::new(),
                removed: Vec::new(),
                wanted: HashSet::default(),
            };
            let destinations = self.destinations(instance, matching);
            let moved: HashSet<_> = destinations.iter().map(|(index, ..)| *index).collect();
            for &(position, member) in &members {
                let at = |key| Endpoint(vec![member.segment.clone(), Segment::Key(key)]);
                // Any moved block switches off the move that Terraform implies from no key to [0].
                let is_implied = stored.contains(&(instance, position, Key::None))
                    && match &member.segment {
                        Segment::Resource(name) => !already_moved.contains(name),
                        _ => false,
                    };
                let source = |index: usize| match index {
                    0 if is_implied => Some(at(Key::None)),
                    _ => (self.has_no_state()
                        || occupied.contains(&(instance, position, Key::Index(index))))
                    .then(|| at(Key::Index(index))),
                };
                for (index, key, doubt) in &destinations {
                    own.moves.extend(source(*index).map(|from| Move {
                        from,
                        to: at(key.clone()),
                        doubt: doubt.clone(),
                    }));
                }
                let left = matching.existing.keys().filter(|it| !moved.contains(it));
                own.removed.extend(left.filter_map(|index| source(*index)));
                let entries = self.keys.entries[instance].iter();
                own.wanted
                    .extend(entries.map(|entry| at(Key::Name(entry.key.clone()))));
            }
            own
        };
        matchings.iter().enumerate().map(of_instance).collect()
    }

    /// Each position that is moved, with its key.
    fn destinations(
        &self,
        instance: usize,
        matching: &Matching,
    ) -> Vec<(usize, Key, Option<Doubt>)> {
        let entries = self.keys.entries[instance].iter().enumerate();
        let kept = entries.filter_map(|(at, entry)| {
            let position = matching.found[at].or(self.has_no_state().then_some(at))?;
            let doubt = self.doubt_of(matching.bases[at]);
            Some((position, Key::Name(entry.key.clone()), doubt))
        });
        let removed = matching.removed_keys.iter().map(|(position, key)| {
            let doubt = Some(Doubt {
                certainty: Certainty::Sure,
                reason: "This entry seems to be removed. If an input still has it where Terraform \
                         runs, this keeps its object."
                    .into(),
            });
            (*position, Key::Name(key.clone()), doubt)
        });
        kept.chain(removed).collect()
    }

    fn doubt_of(&self, basis: Basis) -> Option<Doubt> {
        let reason = match basis {
            // A name that is made from the position says that the position is what counts.
            Basis::Order | Basis::Guess if matches!(self.keys.shape, Shape::Numbered(_)) => None,
            Basis::Values => None,
            Basis::Mention => Some("The object's values differ, but one of them holds this key."),
            Basis::Order => Some("Several objects look alike, and are kept in their order."),
            Basis::Place => Some(
                "The object's values differ, but it is where this entry stands, so count would \
                 have changed it into this one.",
            ),
            Basis::Guess => Some("The state does not show which entry this object was made for."),
        };
        reason.filter(|_| !self.is_preview).map(|reason| Doubt {
            certainty: basis.certainty(),
            reason: reason.into(),
        })
    }
}
