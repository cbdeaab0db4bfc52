//! Decides which changes are collateral, and carries that to whatever depends on them.

use super::Evidence;
use super::intent::{self, Doubt};
use super::position::Positions;
use super::trace::{Pick, TRIGGERS};
use crate::collections::{HashMap, HashSet, Sort};
use crate::identity::holdings::Held;
use crate::identity::objects::{Id, attribute, keys, with_key_at};
use crate::identity::series::Series;
use crate::identity::{Fate, Match};
use crate::plan::Reason;
use crate::report::{Action, Role};
use crate::value::Value;
use std::collections::BTreeSet;

/// How a change reaches an object that keeps its address.
pub enum Link {
    /// `held` is the path at which it holds the owner's id, where that is how we know.
    Depends {
        owner: Id,
        argument: String,
        held: Option<String>,
    },
    Position {
        path: String,
        pick: Box<Pick>,
    },
}

pub struct Blame {
    pub roles: Vec<Role>,
    pub links: Vec<Option<Link>>,
    /// Those that may read a position, where only the configuration could say.
    pub suspects: BTreeSet<Id>,
    /// Why each unexplained change is.
    pub doubts: HashMap<Id, Doubt>,
}

/// A change, or all the changes of one block.
type Node = usize;

struct Inquiry<'a> {
    evidence: &'a Evidence<'a>,
    positions: Positions<'a>,
    /// A node is collateral once all that it needs is. With none, it never is.
    needs: Vec<Option<Vec<Node>>>,
    /// For a block with changes: its node, and the first of them.
    blocks: HashMap<String, Option<(Node, Id)>>,
    /// The objects that would be replaced, shifted or not.
    edited_for_all: HashSet<Id>,
}

impl Blame {
    pub fn new(evidence: &Evidence) -> Self {
        let objects = &evidence.objects;
        let count = objects.changes.len();
        let mut inquiry = Inquiry {
            positions: Positions::new(evidence),
            needs: vec![None; count],
            blocks: HashMap::default(),
            edited_for_all: edited_for_all(evidence),
            evidence,
        };
        let mut links: Vec<Option<Link>> = (0..count).map(|_| None).collect();
        for id in objects.ids() {
            (inquiry.needs[id], links[id]) = inquiry.judge(id);
        }
        let collateral = satisfied(&inquiry.needs);
        let role = |id: Id| match objects.action(id) {
            Action::NoOp => Role::Untouched,
            _ if collateral[id] && objects.is_hit(id) => Role::Collateral,
            _ if links[id].is_some() => Role::Consequence,
            _ => Role::Intended,
        };
        let mut roles: Vec<Role> = (0..count).map(role).collect();
        let is_suspect = |id: &Id| {
            let is_open = roles[*id] == Role::Intended
                && objects.is_rewritten(*id)
                && evidence.pairing.fates[*id] == Fate::Unsettled;
            let paths = || objects.changed_paths(*id);
            evidence.now.is_none()
                && is_open
                && !paths().is_empty()
                && paths()
                    .iter()
                    .all(|path| inquiry.positions.is_suspected(*id, path))
        };
        let suspects = objects.ids().filter(is_suspect).collect();
        let mut doubts = intent::doubts(evidence, &roles, &links, &suspects);
        // Whichever object set off a trigger was meant to change, if all the others were.
        if !roles.contains(&Role::Collateral)
            && doubts.values().all(|it| *it == Doubt::UnnamedTrigger)
        {
            doubts
                .drain()
                .for_each(|(id, _)| roles[id] = Role::Consequence);
        }
        doubts.keys().for_each(|id| roles[*id] = Role::Unexplained);
        Self {
            suspects,
            doubts,
            roles,
            links,
        }
    }
}

impl<'a> Inquiry<'a> {
    fn judge(&mut self, id: Id) -> (Option<Vec<Node>>, Option<Link>) {
        let Evidence {
            objects,
            pairing,
            arrivals,
            ..
        } = self.evidence;
        let change = &objects.changes[id];
        if matches!(
            change.reason,
            Some(Reason::Tainted | Reason::ReplaceRequested)
        ) || change.importing.is_some()
        {
            return (None, None);
        }
        if change.action == Action::Create {
            return (arrivals.get(&id).map(|object| vec![*object]), None);
        }
        if self.evidence.wanted_at(id).is_some() {
            return ((!self.edited_for_all.contains(&id)).then(Vec::new), None);
        }
        if let Some(held) = self.lost_with_owner(id) {
            let argument = attribute(&held.path).to_owned();
            return (
                Some(vec![held.owner]),
                Some(Link::Depends {
                    owner: held.owner,
                    argument,
                    held: Some(held.path.clone()),
                }),
            );
        }
        if !objects.is_rewritten(id) || pairing.fates[id] == Fate::Dropped {
            return (None, None);
        }
        let (mut needs, mut links) = (Vec::new(), Vec::new());
        for argument in self.evidence.deciding_arguments(id) {
            match self.account_for(id, argument, &mut needs) {
                Some(link) => links.push(link),
                None => return (None, None),
            }
        }
        let link = links
            .into_iter()
            .min_by_key(|link| matches!(link, Link::Position { .. }));
        (link.is_some().then_some(needs), link)
    }

    /// A block with so many instances for each of another's loses its last ones with the other's last.
    fn lost_with_owner(&self, id: Id) -> Option<&'a Held> {
        let Evidence {
            objects, pairing, ..
        } = self.evidence;
        let is_open = matches!(pairing.fates[id], Fate::Unsettled | Fate::Indistinct);
        let own = self
            .positions
            .series_of(id)
            .filter(|own| own.numbered && is_open && objects.action(id) == Action::Delete)?;
        pairing.holdings.of(id).iter().find(|held| {
            let in_proportion =
                |other: &Series| other.old.len() * own.new.len() == other.new.len() * own.old.len();
            matches!(pairing.fates[held.owner], Fate::Wanted(_, Match::Shifted))
                && self
                    .positions
                    .series_of(held.owner)
                    .is_some_and(in_proportion)
        })
    }

    /// None if the reader changed the argument, or may have.
    fn account_for(&mut self, id: Id, argument: &str, needs: &mut Vec<Node>) -> Option<Link> {
        let Evidence {
            objects, pairing, ..
        } = self.evidence;
        let change = &objects.changes[id];
        if self.evidence.then.is_some() && self.is_given_anew(id, argument) {
            return None;
        }
        let within = |path: &&String| attribute(path) == argument;
        let kept: HashSet<&String> = objects
            .after(id)
            .iter()
            .filter(|(path, _)| within(path))
            .map(|(_, value)| value)
            .collect();
        let is_lost = |path: &str| !kept.contains(&objects.before(id)[path]);
        let held = pairing.holdings.of(id).iter().filter(|held| {
            within(&&held.path) && objects.is_hit(held.owner) && is_lost(&held.path)
        });
        let mut link = None;
        let mut through_ids = HashSet::default();
        for held in held {
            needs.push(held.owner);
            through_ids.insert(&*held.path);
            link.get_or_insert(Link::Depends {
                owner: held.owner,
                argument: argument.to_owned(),
                held: Some(held.path.clone()),
            });
        }
        let had: HashSet<&String> = objects
            .before(id)
            .iter()
            .filter(|(path, _)| within(path))
            .map(|(_, value)| value)
            .collect();
        // The members of a set change places when one of them becomes unknown.
        let has_only_moved = |path: &str| {
            link.is_some()
                && objects
                    .after(id)
                    .get(path)
                    .is_some_and(|value| had.contains(value))
        };
        let others: Vec<&str> = objects
            .changed_paths(id)
            .into_iter()
            .filter(|path| {
                attribute(path) == argument && !through_ids.contains(path) && !has_only_moved(path)
            })
            .collect();
        for path in others {
            let pick = Box::new(self.positions.behind(id, path)?);
            link.get_or_insert(Link::Position {
                path: path.to_owned(),
                pick,
            });
        }
        let [before, after] = [&change.before, &change.after].map(|object| object.field(argument));
        if after
            .member_count()
            .zip(before.member_count())
            .is_some_and(|(after, before)| after > before)
        {
            return None;
        }
        link.or_else(|| self.unknown_behind(id, argument, needs))
    }

    /// Whether the argument is there for the first time, or reads other blocks than it did.
    fn is_given_anew(&self, id: Id, argument: &str) -> bool {
        match &*self.evidence.traces(id, argument) {
            [Some(now), Some(then)] => now.blocks.len() > then.blocks.len(),
            _ => false,
        }
    }

    /// Where no id gives it away, the configuration says what an unknown value is waiting for.
    fn unknown_behind(&mut self, id: Id, argument: &str, needs: &mut Vec<Node>) -> Option<Link> {
        let objects = &self.evidence.objects;
        let paths = objects
            .before(id)
            .keys()
            .filter(|path| attribute(path) == argument && objects.is_unknown(id, path));
        if let Some((path, pick)) = paths
            .take(1)
            .find_map(|path| Some((path.clone(), self.positions.behind(id, path)?)))
        {
            return Some(Link::Position {
                path,
                pick: Box::new(pick),
            });
        }
        let traces = self.evidence.traces(id, argument);
        let mut owner = None;
        for name in &traces[0].as_ref()?.blocks {
            let found = self
                .partner(id, name)
                .map(|partner| (partner, partner))
                .or_else(|| self.block(name));
            if let Some((node, first)) =
                found.filter(|(_, first)| objects.action(*first) != Action::NoOp)
            {
                needs.push(node);
                owner.get_or_insert(first);
            }
        }
        Some(Link::Depends {
            owner: owner?,
            argument: argument.to_owned(),
            held: None,
        })
    }

    /// The changing instance of another block that has this one's keys.
    fn partner(&self, id: Id, name: &str) -> Option<Id> {
        let objects = &self.evidence.objects;
        let (own, other) = (
            objects.address(id),
            objects.address(*objects.in_block(name).first()?),
        );
        let same_keys = keys(own)
            .enumerate()
            .fold(other.clone(), |address, (level, key)| {
                with_key_at(&address, level, key.clone())
            });
        objects
            .at(&same_keys)
            .filter(|partner| objects.action(*partner) != Action::NoOp)
    }

    fn block(&mut self, name: &str) -> Option<(Node, Id)> {
        let objects = &self.evidence.objects;
        *self.blocks.entry(name.to_owned()).or_insert_with(|| {
            let changing: Vec<Id> = objects
                .in_block(name)
                .iter()
                .copied()
                .filter(|id| objects.action(*id) != Action::NoOp)
                .collect();
            let first = *changing
                .iter()
                .find(|id| objects.is_hit(**id))
                .or(changing.first())?;
            self.needs.push(Some(changing));
            Some((self.needs.len() - 1, first))
        })
    }
}

impl Evidence<'_> {
    /// The arguments that an object is replaced for, or else all that change.
    pub fn deciding_arguments(&self, id: Id) -> Vec<&str> {
        let objects = &self.objects;
        let change = &objects.changes[id];
        let mut names: Vec<&str> = objects.forcing(id).collect();
        if matches!(change.reason, Some(Reason::ReplaceTriggered(_))) {
            names.push(TRIGGERS);
        }
        if names.is_empty() {
            let holding: HashSet<&str> = self
                .pairing
                .holdings
                .of(id)
                .iter()
                .filter(|held| objects.is_hit(held.owner))
                .map(|held| attribute(&held.path))
                .collect();
            let is_awaited = |(name, value): &(&crate::value::Name, &Value)| {
                !value.is_wholly_known()
                    && (objects.is_argument(id, name) || holding.contains(&***name))
            };
            names.extend(objects.changed_paths(id).into_iter().map(attribute));
            names.extend(
                change
                    .after
                    .fields()
                    .into_iter()
                    .flatten()
                    .filter(is_awaited)
                    .map(|(name, _)| &**name),
            );
        }
        names.order();
        names.dedup();
        names
    }
}

/// Where values slide, the arguments that every address is replaced for anyway: all get one value,
/// which none of them had.
fn edited_for_all(evidence: &Evidence) -> HashSet<Id> {
    let objects = &evidence.objects;
    let mut doomed = HashSet::default();
    for series in &evidence.pairing.series {
        let places: HashSet<Id> = series.new.iter().copied().collect();
        let slides = series
            .old
            .iter()
            .filter_map(|id| evidence.wanted_at(*id))
            .any(|at| places.contains(&at));
        let Some(first) = series.new.first().filter(|_| slides) else {
            continue;
        };
        let is_edited = |name: &str| {
            let (before, after) = (
                |id: &Id| objects.changes[*id].before.field(name),
                |id: &Id| objects.changes[*id].after.field(name),
            );
            let is_common =
                places.len() > 1 || series.old.iter().all(|id| before(id) == before(first));
            is_common
                && after(first).is_wholly_known()
                && series.new.iter().all(|id| after(id) == after(first))
                && series.old.iter().all(|id| before(id) != after(first))
        };
        if objects.forcing(*first).any(is_edited) {
            doomed.extend(&series.old);
        }
    }
    doomed
}

/// Which nodes have all their needs met, starting from those that need nothing.
fn satisfied(needs: &[Option<Vec<Node>>]) -> Vec<bool> {
    let mut waiting_for: Vec<Option<usize>> = needs
        .iter()
        .map(|needs| needs.as_ref().map(Vec::len))
        .collect();
    let mut needed_by = vec![Vec::new(); needs.len()];
    for (node, needs) in needs.iter().enumerate() {
        needs
            .iter()
            .flatten()
            .for_each(|need| needed_by[*need].push(node));
    }
    let mut ready: Vec<Node> = (0..needs.len())
        .filter(|node| waiting_for[*node] == Some(0))
        .collect();
    while let Some(node) = ready.pop() {
        for dependant in &needed_by[node] {
            waiting_for[*dependant] = waiting_for[*dependant].map(|left| left - 1);
            ready.extend((waiting_for[*dependant] == Some(0)).then_some(*dependant));
        }
    }
    waiting_for
        .into_iter()
        .map(|left| left == Some(0))
        .collect()
}
