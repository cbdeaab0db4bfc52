//! Finds objects that keep their address, and change because a position that they read has.

use super::trace::{Pick, Taint, Trace, siblings};
use super::{Evidence, Memo};
use crate::collections::{HashMap, HashSet, Sort};
use crate::identity::objects::{Id, attribute, leaves, scalar, without_digits};
use crate::identity::series::Series;
use crate::report::Action;
use crate::value::{Value, fingerprint};

pub struct Positions<'a> {
    evidence: &'a Evidence<'a>,
    /// The innermost series of each member.
    series: HashMap<Id, &'a Series>,
    columns: Memo<(String, String), Column>,
}

/// What one path holds across a block's instances, and what that says of the lists behind it.
struct Column {
    old: HashSet<String>,
    new: HashSet<String>,
    /// The numbers in the old and the new texts, each with its place in its text.
    numbers: [HashSet<(usize, String)>; 2],
    members_changed: bool,
    is_permutation: bool,
    /// The list in which each instance's own place may have changed.
    placed_in: Option<Pick>,
    /// A list whose members may have changed places, with what they are.
    dealt_from: Option<(Pick, HashSet<String>)>,
}

impl<'a> Positions<'a> {
    pub fn new(evidence: &'a Evidence<'a>) -> Self {
        let members = |series: &'a Series| series.old.iter().map(move |id| (*id, series));
        Self {
            series: evidence.pairing.series.iter().flat_map(members).collect(),
            columns: Memo::new(),
            evidence,
        }
    }

    pub fn series_of(&self, id: Id) -> Option<&'a Series> {
        self.series.get(&id).copied()
    }

    /// The position that accounts for the change at a path. It takes the configuration to know.
    pub fn behind(&self, id: Id, path: &str) -> Option<Pick> {
        let Evidence {
            objects,
            pairing,
            now,
            ..
        } = self.evidence;
        now.as_ref()?;
        let column = self.column(id, path);
        let (old, new) = (objects.before(id).get(path)?, objects.after(id).get(path));
        let owner = pairing.holdings.owner(old).filter(|owner| *owner != id);
        // What stood on something that is going had to move anyway.
        if owner.is_some_and(|owner| objects.action(owner).destroys()) {
            return None;
        }
        let slid = column.new.contains(old)
            || new.is_some_and(|new| column.old.contains(new) || column.has_renumbered(old, new));
        if let Some(list) = column
            .placed_in
            .as_ref()
            .filter(|_| slid && (column.members_changed || column.is_permutation))
        {
            return Some(list.clone());
        }
        let (list, members) = column.dealt_from.as_ref()?;
        let is_member = members.contains(old)
            || old
                .split(|c: char| !c.is_alphanumeric())
                .any(|word| members.contains(word) && !new.is_some_and(|new| new.contains(word)));
        (is_member || column.new.contains(old) || owner.is_some()).then(|| list.clone())
    }

    /// Whether a plan alone hints at it: the instance takes over a sibling's value, as siblings come or go.
    pub fn is_suspected(&self, id: Id, path: &str) -> bool {
        let Evidence {
            objects, pairing, ..
        } = self.evidence;
        let (column, before) = (self.column(id, path), objects.before(id).get(path));
        let was_on_something_gone = before
            .and_then(|old| pairing.holdings.owner(old))
            .is_some_and(|owner| objects.action(owner).destroys());
        let takes_over = objects
            .after(id)
            .get(path)
            .is_some_and(|new| column.old.contains(new));
        takes_over && column.new.len() > 1 && !was_on_something_gone
    }

    fn column(&self, id: Id, path: &str) -> std::rc::Rc<Column> {
        let objects = &self.evidence.objects;
        self.columns
            .get((siblings(objects.address(id)), path.to_owned()), || {
                let alone = Series {
                    level: 0,
                    old: vec![id],
                    new: vec![id],
                    numbered: false,
                };
                let series = self.series.get(&id).copied().unwrap_or(&alone);
                let old: Vec<&String> = series
                    .old
                    .iter()
                    .filter_map(|id| objects.before(*id).get(path))
                    .collect();
                let new: Vec<&String> = series
                    .new
                    .iter()
                    .filter_map(|id| objects.after(*id).get(path))
                    .collect();
                let (mut old_sorted, mut new_sorted) = (old.clone(), new.clone());
                old_sorted.order();
                new_sorted.order();
                let is_permutation = old_sorted == new_sorted;
                let traces = self.evidence.traces(id, attribute(path));
                let [now, then] = &*traces;
                let is_dealt = |pick: &&Pick| {
                    let is_table = pick.list.member_count() == Some(series.new.len())
                        && pick.by != Taint::default();
                    let repeats = old.iter().collect::<HashSet<_>>().len() < old.len();
                    let fits = match pick.by.count_index {
                        _ if is_table && pick.list.members().any(is_record) => false,
                        _ if is_table && !is_permutation && !(pick.wraps && repeats) => false,
                        true => is_dealt_in_turn(&old) && (pick.wraps || !repeats),
                        false => {
                            pick.by.place_in_list
                                || then.is_some()
                                || self.has_lost_or_gained(now.as_ref())
                        }
                    };
                    fits && is_distinct(&pick.list)
                        && then
                            .as_ref()
                            .is_none_or(|then| was_rearranged(pick, &then.picks))
                };
                let placed_in = now.as_ref().and_then(|now| now.placed_in.clone());
                Column {
                    members_changed: series
                        .old
                        .iter()
                        .chain(&series.new)
                        .any(|id| matches!(objects.action(*id), Action::Create | Action::Delete))
                        || then.is_some(),
                    placed_in: placed_in.filter(|pick| {
                        then.as_ref()
                            .is_none_or(|then| was_rearranged(pick, then.placed_in.as_slice()))
                    }),
                    dealt_from: now
                        .iter()
                        .flat_map(|now| &now.picks)
                        .find(is_dealt)
                        .map(|pick| (pick.clone(), offered(&pick.list))),
                    numbers: [&old, &new]
                        .map(|texts| texts.iter().flat_map(|text| numbers(text)).collect()),
                    old: old.into_iter().cloned().collect(),
                    new: new.into_iter().cloned().collect(),
                    is_permutation,
                }
            })
    }

    /// Whether a block that the argument reads has an instance more or fewer.
    fn has_lost_or_gained(&self, trace: Option<&Trace>) -> bool {
        let objects = &self.evidence.objects;
        let members = trace
            .iter()
            .flat_map(|trace| &trace.blocks)
            .flat_map(|block| objects.in_block(block));
        let actions: Vec<Action> = members.map(|id| objects.action(*id)).collect();
        actions.contains(&Action::NoOp)
            && (actions.contains(&Action::Create) || actions.contains(&Action::Delete))
    }
}

impl Column {
    /// Whether two texts differ only in numbers, and those have passed between siblings.
    fn has_renumbered(&self, old: &str, new: &str) -> bool {
        let has_passed = |(was, is): ((usize, String), (usize, String))| {
            was == is || self.numbers[0].contains(&is) || self.numbers[1].contains(&was)
        };
        without_digits(old) == without_digits(new) && numbers(old).zip(numbers(new)).all(has_passed)
    }
}

fn numbers(text: &str) -> impl Iterator<Item = (usize, String)> {
    let runs = text.split(|character: char| !character.is_ascii_digit());
    runs.filter(|run| !run.is_empty())
        .map(str::to_owned)
        .enumerate()
}

/// An entry that a reader writes for one instance, as against an object that Terraform made.
fn is_record(member: &Value) -> bool {
    member.fields().is_some() && member.get("id").is_none()
}

/// A list with repeats is a table of settings, not a set of places.
fn is_distinct(list: &Value) -> bool {
    let mut seen = HashSet::default();
    list.members()
        .all(|member| !member.is_wholly_known() || seen.insert(fingerprint(member)))
}

/// Whether the values go round: `a, b, c, a, b`.
fn is_dealt_in_turn(values: &[&String]) -> bool {
    let mut seen = HashSet::default();
    let round = values
        .iter()
        .take_while(|value| seen.insert(**value))
        .count();
    values
        .iter()
        .skip(round)
        .zip(values)
        .all(|(later, earlier)| later == earlier)
}

/// Whether the same expression stood in the applied configuration, over a list that has since had
/// members removed, added or moved, and not merely edited.
fn was_rearranged(pick: &Pick, earlier: &[Pick]) -> bool {
    let identity =
        |member: &Value| fingerprint(member.get("id").or(member.get("name")).unwrap_or(member));
    let new: Vec<String> = pick.list.members().map(identity).collect();
    let inline = |other: &&Pick| pick.name.is_none() && other.name.is_none();
    earlier
        .iter()
        .filter(|other| other.source == pick.source || inline(other))
        .any(|other| {
            let old: Vec<String> = other.list.members().map(identity).collect();
            let known: HashSet<&String> = old.iter().collect();
            old.len() != new.len()
                || old
                    .iter()
                    .zip(&new)
                    .any(|(was, is)| was != is && known.contains(is))
        })
}

fn offered(list: &Value) -> HashSet<String> {
    let values = |member: &Value| {
        scalar(member)
            .into_iter()
            .chain(leaves(member).into_values())
    };
    list.members().flat_map(values).collect()
}
