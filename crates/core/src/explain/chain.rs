//! One change's causes, as sentences from the edit to the action.

use super::blame::Link;
use super::objects::{Id, attribute, block, key_at, keys, steps, value_at};
use super::pairing::{Fate, Match};
use super::series::Series;
use super::trace::{Pick, REPETITION, TRIGGERS, siblings};
use super::words::{self, code, list, plural, sentence};
use super::{Analysis, edit};
use crate::address::Key;
use crate::plan::{PlanMode, Reason};
use crate::report::{Action, Place, Role, Sentence};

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
            ) => [
                self.chain(*owner, hops + 1),
                self.dependency(id, *owner, argument, held.as_deref()),
            ]
            .concat(),
            (Some(Link::Position { path, pick }), ..) => self.position(id, path, pick),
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
                chain.extend(self.rewrite(id, !chain.is_empty()));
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
                format!("This is a plan to destroy, so {address} is destroyed.")
            }
            _ if change.importing.is_some() => format!(
                "An import block binds an existing object to {address}, which {}.",
                self.outcome(id)
            ),
            (Action::Forget, _) => format!(
                "A removed block drops {address} from the state, and leaves the object as it is."
            ),
            (Action::Read, Some(Reason::ReadArgumentsUnknown)) => {
                format!("An argument of {address} is not known until apply, so it is read then.")
            }
            (Action::Read, Some(Reason::ReadInCheck)) => {
                format!("A check block reads {address} again after apply.")
            }
            (Action::Read, _) => format!(
                "{address} depends on something that this plan changes, so it is read during apply."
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
        let key = code(&change.address.key);
        let cause = match &change.reason {
            _ if change.action == Action::Create
                && self.evidence.drift.contains_key(&change.address) =>
            {
                return format!(
                    "The object at {address} was deleted outside Terraform, so it is created again."
                );
            }
            _ if change.action == Action::Create => {
                return format!("The state has nothing at {address}, so it is created.");
            }
            Some(Reason::IndexOutOfRange { count }) => {
                format!("count is now {count}, and there is no {key}")
            }
            Some(Reason::KeyNotInForEach) => format!("for_each no longer has the key {key}"),
            Some(Reason::NoModule(module)) => {
                format!("The configuration no longer has {}", code(module))
            }
            Some(Reason::NoResourceBlock) => format!(
                "The configuration no longer has {}",
                code(block(&change.address))
            ),
            Some(Reason::NoMoveTarget) => {
                "It is moved to an address that the configuration does not have".into()
            }
            _ => "The configuration no longer has this address".into(),
        };
        format!("{cause}, so {address} is destroyed.")
    }

    /// `object` is the one at `id`, or for a new address the one that it asks for.
    fn shift(&self, id: Id, object: Id) -> Vec<Sentence> {
        let (objects, pairing) = (&self.evidence.objects, &self.evidence.pairing);
        let leader = std::iter::successors(Some(object), |id| pairing.leaders.get(id).copied())
            .take(MOST_HOPS * 10)
            .last()
            .unwrap_or(object);
        let Some(series) = pairing
            .shifted_in
            .get(&leader)
            .map(|at| &pairing.series[*at])
        else {
            return self.rewrite(id, false);
        };
        let mut chain = (*self
            .openings
            .get((siblings(objects.address(leader)), String::new()), || {
                self.start_of_shift(leader, series)
            }))
        .clone();
        let own_level =
            if leader == object || objects.address(leader).module == objects.address(id).module {
                series.level
            } else {
                keys(objects.address(id)).count() - 1
            };
        let place = match key_at(objects.address(id), own_level) {
            Key::Index(index) => format!("position {index}"),
            Key::Name(name) => format!("the key {}", words::name(name)),
            Key::None => self.address(id),
        };
        let arrival = self.evidence.arrivals.get(&id);
        let text = match (
            objects.action(id),
            objects.old_label(id),
            objects.new_label(id),
        ) {
            (Action::Delete, ..) => format!(
                "So there is no {place} any more, and {} is destroyed.",
                self.address(id)
            ),
            (Action::Create, ..) => format!(
                "So {place} is new, and {} is created as a copy of {}.",
                self.address(id),
                self.object(object)
            ),
            (_, Some(old), Some(new)) if old != new => format!(
                "So {place} now holds {}, not {}.",
                words::name(&new),
                words::name(&old)
            ),
            _ if let Some(from) = arrival => format!(
                "So {place} now gets the settings of {}.",
                self.address(*from)
            ),
            _ => format!("So {place} now holds something else."),
        };
        chain.push(sentence(text, self.argument(id, REPETITION)));
        if objects.is_rewritten(id) {
            chain.extend(self.rewrite(id, true));
        }
        chain
    }

    fn start_of_shift(&self, member: Id, series: &Series) -> Vec<Sentence> {
        let (objects, fates) = (&self.evidence.objects, &self.evidence.pairing.fates);
        if !series.numbered {
            return vec![sentence(
                format!(
                    "The objects of {} are bound to one another's keys.",
                    code(block(objects.address(member)))
                ),
                self.header(member),
            )];
        }
        let rewritten = series.rewritten(objects).first().copied().unwrap_or(member);
        let arguments = [
            vec![REPETITION],
            self.evidence.deciding_arguments(rewritten),
        ]
        .concat();
        let mut edits: Vec<Sentence> = Vec::new();
        for edit in arguments
            .iter()
            .flat_map(|argument| self.edits(rewritten, argument))
        {
            edits.extend(Some(edit.clone()).filter(|_| edits.len() < 2 && !edits.contains(&edit)));
        }
        if !edits.is_empty() {
            return edits;
        }
        let traces = self.evidence.traces(member, REPETITION);
        let origin = traces[0]
            .iter()
            .flat_map(|trace| &trace.origins)
            .find(|origin| {
                origin
                    .value
                    .as_ref()
                    .is_some_and(|value| value.member_count().is_some())
            });
        let source = origin.map_or_else(
            || format!("the list behind {}", code(block(objects.address(member)))),
            |origin| edit::subject(&origin.name),
        );
        let entries = |ids: Vec<&Id>, label: &dyn Fn(Id) -> Option<String>| {
            let entry = |id: &&Id| {
                label(**id).map_or_else(|| self.address(**id), |label| words::name(&label))
            };
            (!ids.is_empty()).then(|| {
                format!(
                    "The {} for {} {}",
                    plural(ids.len(), "entry", "entries"),
                    list(ids.iter().map(entry)),
                    plural(ids.len(), "was", "were")
                )
            })
        };
        let dropped = series
            .old
            .iter()
            .filter(|id| fates[**id] == Fate::Dropped)
            .collect();
        let is_inserted = |id: &&Id| {
            !self.evidence.arrivals.contains_key(id)
                && (!objects.exists(**id) || fates[**id] != Fate::Unsettled)
        };
        let removed = entries(dropped, &|id| objects.old_label(id))
            .map(|entries| format!("{entries} removed from {source}."));
        let added = entries(series.new.iter().filter(is_inserted).collect(), &|id| {
            objects.new_label(id)
        })
        .map(|entries| format!("{entries} added to {source}."));
        let mut texts: Vec<String> = removed.into_iter().chain(added).collect();
        texts.extend(
            texts
                .is_empty()
                .then(|| format!("The order of {source} changed.")),
        );
        texts
            .into_iter()
            .map(|text| sentence(text, origin.map(|origin| origin.place.clone())))
            .collect()
    }

    fn new_address(&self, old: Id, new: Id, subject: Id) -> Vec<Sentence> {
        let objects = &self.evidence.objects;
        let (was, is) = (objects.address(old), objects.address(new));
        let same_block = block(was) == block(is);
        let kinds = |id: Id| {
            keys(objects.address(id))
                .map(std::mem::discriminant)
                .collect::<Vec<_>>()
        };
        let mut chain = if same_block && kinds(old) == kinds(new) {
            self.edits(new, REPETITION)
        } else {
            Vec::new()
        };
        let (from, to) = (self.address(old), self.address(new));
        let (text, place) = match &objects.changes[old].previous_address {
            Some(previous) if same_block => (
                format!(
                    "The object at {} is moved to {from}, but the configuration asks for it at {to}.",
                    code(previous)
                ),
                self.header(new),
            ),
            _ if self.evidence.wanted_at(old).is_none() => (
                format!(
                    "{from} is no longer in the configuration, and {to} is new and much like it."
                ),
                self.header(new),
            ),
            _ if same_block => (
                format!("The keys changed: what was {from} is now {to}."),
                self.argument(new, REPETITION),
            ),
            _ => (
                format!("The address changed: what was {from} is now {to}."),
                self.header(new),
            ),
        };
        chain.push(sentence(text, place));
        let action = if subject == old {
            format!("destroys {from}")
        } else {
            format!("creates {to} from nothing")
        };
        chain.push(sentence(format!("Terraform knows an object only by its address, and no moved block joins these two, so it {action}."), None));
        chain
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
            _ if argument == TRIGGERS => {
                let text = format!(
                    "The {name} of {holder} names it, so that {} too.",
                    self.outcome(id)
                );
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

    /// What changes, and what that comes to.
    fn rewrite(&self, id: Id, follows: bool) -> Vec<Sentence> {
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

    fn drift(&self, id: Id) -> Option<Sentence> {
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

    fn conclusion(&self, id: Id) -> Option<String> {
        let objects = &self.evidence.objects;
        let object = self.object(id);
        Some(match (self.blame.roles[id], self.evidence.pairing.fates[id]) {
            (Role::Collateral, Fate::Wanted(at, Match::Interchangeable)) => {
                format!("It is collateral: the configuration still asks for it. It cannot be told from its siblings, so {} is one place that would do.", self.address(at))
            }
            (Role::Collateral, Fate::Wanted(at, _)) => format!("It is collateral: the configuration still asks for {object}, now at {}.", self.address(at)),
            (Role::Collateral, _) => "It is collateral: your edit did not ask for this.".into(),
            (_, Fate::Wanted(at, Match::Shifted)) if objects.is_hit(id) => {
                format!("The configuration still asks for {object}, now at {}, but it would be replaced even with no shift.", self.address(at))
            }
            (_, Fate::Wanted(_, Match::Guess)) => "The plan does not say for sure that they are the same object, or that a move would save it.".into(),
            (_, Fate::Dropped) if objects.action(id).destroys() => format!("This one was meant to go: nothing asks for {object} any more."),
            (_, Fate::Dropped) => format!("This one was meant to go, yet {object} survives."),
            (_, Fate::Indistinct) => "It cannot be told from its siblings, so nothing says that this is the one you meant.".into(),
            _ if self.blame.suspects.contains(&id) => "It takes over a sibling's value, as if by position. A plan alone cannot say whether you meant that.".into(),
            _ => return None,
        })
    }

    fn edits(&self, id: Id, argument: &str) -> Vec<Sentence> {
        if self.evidence.then.is_none() {
            return Vec::new();
        }
        let key = (
            siblings(self.evidence.objects.address(id)),
            argument.to_owned(),
        );
        let edits = self
            .openings
            .get(key, || match &*self.evidence.traces(id, argument) {
                [Some(now), Some(then)] => edit::between(then, now),
                _ => Vec::new(),
            });
        (*edits).clone()
    }

    pub(super) fn address(&self, id: Id) -> String {
        code(self.evidence.objects.address(id))
    }

    /// What people call the object that exists.
    pub(super) fn object(&self, id: Id) -> String {
        self.evidence.objects.old_label(id).map_or_else(
            || format!("the object at {}", self.address(id)),
            |label| words::name(&label),
        )
    }

    pub(super) fn outcome(&self, id: Id) -> &'static str {
        match self.evidence.objects.action(id) {
            Action::NoOp => "is not changed",
            Action::Create => "is created",
            Action::Read => "is read",
            Action::Update => "is updated in place",
            Action::Delete => "is destroyed",
            Action::Forget => "is forgotten",
            Action::DeleteThenCreate | Action::CreateThenDelete => "is replaced",
        }
    }

    fn header(&self, id: Id) -> Option<Place> {
        Some(
            self.evidence
                .now?
                .sources
                .place(self.evidence.objects.changes[id].declared?),
        )
    }

    fn argument(&self, id: Id, name: &str) -> Option<Place> {
        let traces = self.evidence.traces(id, name);
        let own = traces[0].as_ref().and_then(|trace| trace.origins.last());
        own.map(|origin| origin.place.clone())
            .or_else(|| self.header(id))
    }
}
