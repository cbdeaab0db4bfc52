//! One change's causes, as sentences from the edit to the action.

mod doubt;
mod ending;
mod moved;
mod naming;
mod slide;

use super::Analysis;
use super::blame::Link;
use super::trace::{Pick, REPETITION, TRIGGERS};
use super::words::{code, sentence};
use crate::identity::objects::{Id, attribute, block, steps};
use crate::identity::{Fate, Match};
use crate::plan::{PlanMode, Reason};
use crate::report::{Action, Role, Sentence};

/// A chain goes back through this many objects, and then names the next.
const MOST_HOPS: usize = 5;

impl Analysis<'_> {
    pub fn why(&self, row: usize) -> Vec<Sentence> {
        let Some(&id) = self.rows.get(row) else {
            return Vec::new();
        };
        let mut chain = self.chain(id, 0);
        chain.extend(self.conclusion(id).map(|text| sentence(text, None)));
        chain.dedup_by(|a, b| a.text == b.text);
        chain
    }

    fn chain(&self, id: Id, hops: usize) -> Vec<Sentence> {
        let objects = &self.evidence.objects;
        if let Some(text) = self.outside_cause(id) {
            return vec![sentence(text, self.header(id))];
        }
        if hops == MOST_HOPS {
            return vec![sentence(
                format!(
                    "{} {}; its own row says why.",
                    self.address(id),
                    self.outcome(id)
                ),
                self.header(id),
            )];
        }
        let fate = self.evidence.pairing.fates[id];
        match (&self.blame.links[id], fate, self.evidence.arrivals.get(&id)) {
            (
                Some(Link::Depends {
                    owner,
                    argument,
                    held,
                }),
                ..,
            ) => {
                let mut chain = self.chain(*owner, hops + 1);
                let is_bystander = self.blame.roles[*owner] == Role::Collateral;
                if let Some(at) = self.evidence.wanted_at(*owner).filter(|_| is_bystander) {
                    chain.push(sentence(
                        format!("That object is still wanted, at {}.", self.address(at)),
                        None,
                    ));
                }
                chain.extend(self.dependency(id, *owner, argument, held.as_deref()));
                chain
            }
            (Some(Link::Position { path, pick }), ..) => self.position(id, path, pick),
            (_, Fate::Wanted(at, Match::Misplaced), _) => self.wrong_move(id, at, id),
            (_, _, Some(&object)) if self.is_misplaced(object) => self.wrong_move(object, id, id),
            (_, Fate::Wanted(_, Match::Shifted) | Fate::Dropped, _) => self.shift(id, id),
            (_, Fate::Wanted(at, _), _) => self.new_address(id, at, id),
            (_, _, Some(&object)) => match self.evidence.pairing.fates[object] {
                Fate::Wanted(_, Match::Shifted) => self.shift(id, object),
                _ => self.new_address(object, id, id),
            },
            _ if objects.is_rewritten(id) => {
                let arguments = self.evidence.deciding_arguments(id);
                let edits = arguments
                    .iter()
                    .map(|argument| self.edits(id, argument))
                    .find(|edits| !edits.is_empty());
                let mut chain = edits.unwrap_or_else(|| Vec::from_iter(self.drift(id)));
                let effects = self.rewrite(id, !chain.is_empty());
                // An edit to the argument itself has said what changes.
                let is_said = effects.len() > 1
                    && arguments.len() == 1
                    && chain
                        .last()
                        .is_some_and(|edit| edit.place.is_some() && edit.place == effects[0].place);
                chain.extend(effects.into_iter().skip(usize::from(is_said)));
                chain
            }
            _ if objects.action(id) == Action::NoOp => Vec::new(),
            _ => [
                self.edits(id, REPETITION),
                vec![sentence(self.comes_or_goes(id), self.header(id))],
            ]
            .concat(),
        }
    }

    /// A cause that is no edit to the block's arguments.
    fn outside_cause(&self, id: Id) -> Option<String> {
        let (change, address) = (&self.evidence.objects.changes[id], self.address(id));
        Some(match (change.action, &change.reason) {
            _ if change.deposed.is_some() => format!(
                "An old object at {address} is left over from a replacement that did not finish."
            ),
            _ if self.evidence.changes.mode == PlanMode::Destroy => {
                format!(
                    "This is a plan to destroy, so {address} is destroyed even if the configuration still declares it."
                )
            }
            _ if change.importing.is_some() => format!(
                "An import block binds an existing object to {address}, which {}.",
                self.outcome(id)
            ),
            (Action::Forget, _) => format!(
                "A removed block drops {address} from the state, and leaves the object as it is."
            ),
            (Action::CreateThenForget, _) => format!(
                "A new object is created at {address}. The old one is dropped from the state, and \
                 goes on existing."
            ),
            (Action::Read, Some(Reason::ReadArgumentsUnknown)) => {
                format!("An argument of {address} is not known until apply, so it is read then.")
            }
            (Action::Read, Some(Reason::ReadInCheck)) => {
                format!("A check block reads {address} again after apply.")
            }
            (Action::Read, _) => format!(
                "{address} depends on something that this plan changes, so it is read during \
                 apply."
            ),
            (_, Some(Reason::Tainted)) => {
                format!("{address} is marked as tainted in the state, so it is replaced.")
            }
            (_, Some(Reason::ReplaceRequested)) => {
                format!("The -replace flag asks for {address} to be replaced.")
            }
            (Action::NoOp, _) if self.evidence.pairing.fates[id] == Fate::Unsettled => {
                format!(
                    "The object at {} moves to {address}, and is not changed.",
                    code(change.previous_address.as_ref()?)
                )
            }
            _ => return None,
        })
    }

    fn comes_or_goes(&self, id: Id) -> String {
        let (change, address) = (&self.evidence.objects.changes[id], self.address(id));
        let key = code(
            change
                .address
                .key
                .to_string()
                .trim_start_matches('[')
                .trim_end_matches(']'),
        );
        let cause = match &change.reason {
            _ if change.action == Action::Create
                && self.evidence.drift.contains_key(&change.address) =>
            {
                return format!(
                    "The object at {address} was deleted outside Terraform, so it is created \
                     again."
                );
            }
            _ if change.action == Action::Create => {
                return format!("The state has nothing at {address}, so it is created.");
            }
            Some(Reason::IndexOutOfRange { count }) => {
                format!("count is now {count}, and there is no position {key}")
            }
            Some(Reason::KeyNotInForEach) => format!("for_each no longer has the key {key}"),
            Some(Reason::NoModule(module)) => {
                format!("The configuration no longer has {}", code(module))
            }
            Some(Reason::NoResourceBlock) => format!(
                "The configuration no longer has {}",
                code(block(&change.address))
            ),
            Some(Reason::Disabled) => format!("{} is false", code("enabled")),
            None => return format!("{address} is destroyed."),
            Some(Reason::NoMoveTarget) => {
                "It is moved to an address that the configuration does not have".into()
            }
            _ => "The configuration no longer has this address".into(),
        };
        format!("{cause}, so {address} is destroyed.")
    }

    fn position(&self, id: Id, path: &str, pick: &Pick) -> Vec<Sentence> {
        let mut chain = self.edits(id, attribute(path));
        let list = pick.name.as_ref().map_or("a list".to_owned(), code);
        if chain.is_empty() {
            let owner = self
                .evidence
                .objects
                .before(id)
                .get(path)
                .and_then(|old| self.evidence.pairing.holdings.owner(old));
            chain = owner
                .map(|owner| self.edits(owner, REPETITION))
                .unwrap_or_default();
        }
        let text = format!(
            "{} gets its {} by a position in {list}, and the positions have changed.",
            self.address(id),
            code(attribute(path))
        );
        chain.push(sentence(text, Some(pick.place.clone())));
        chain.extend(self.rewrite(id, true));
        chain
    }

    fn dependency(&self, id: Id, owner: Id, argument: &str, held: Option<&str>) -> Vec<Sentence> {
        let objects = &self.evidence.objects;
        let (holder, other, name) = (self.address(id), self.address(owner), code(argument));
        let text = match held {
            _ if objects.action(id) == Action::Delete => {
                let text = format!(
                    "{holder} was made for {other}, whose id it holds in {name}, and is destroyed \
                     with it."
                );
                return vec![sentence(text, self.header(id))];
            }
            _ if argument == TRIGGERS => {
                let text = format!("{name} names that object, so {holder} is replaced.");
                return vec![sentence(text, self.header(id))];
            }
            Some(path) => {
                let value = &objects.before(id)[path];
                let fields = objects.before(owner).iter();
                let what = fields
                    .filter(|(path, held)| *held == value && steps(path).count() == 1)
                    .map(|(path, _)| &**path)
                    .min_by_key(|name| !matches!(*name, "id" | "output"))
                    .unwrap_or("id");
                let after = if objects.is_unknown(id, path) {
                    "and the new value is unknown until apply"
                } else {
                    "and must now point elsewhere"
                };
                format!(
                    "{holder} holds the {} of {other} in {name}, {after}.",
                    code(what)
                )
            }
            None => format!(
                "The {name} of {holder} is made from {other}, so it is unknown until apply."
            ),
        };
        let effect = match objects.action(id).is_replace() {
            true => format!("{name} cannot change in place, so {holder} is replaced."),
            false => format!("So {holder} is updated in place."),
        };
        vec![
            sentence(text, self.argument(id, argument)),
            sentence(effect, self.header(id)),
        ]
    }
}
