//! Finds objects whose values have slid to another key of their own block.

use super::likeness::sole_holders;
use super::series::{Series, number};
use crate::address::Key;
use crate::collections::HashSet;
use crate::objects::{Id, Leaves, Objects, key_at, without_digits};
use crate::report::Action;
use std::collections::BTreeSet;

/// An object, and the address that wants it.
pub type Link = (Id, Id);

/// With more changed paths than this, the first are enough to tell objects apart.
const MOST_PATHS: usize = 64;

/// A path whose values pass from one member to another.
struct Trait<'a> {
    path: &'a str,
    /// Where the text also holds the member's position plus this, which is then left out.
    offset: Option<usize>,
}

struct Search<'a> {
    objects: &'a Objects<'a>,
    series: &'a Series,
}

/// Empty unless the plan leaves no ordinary reading. It may link an object to its own address.
pub fn find(objects: &Objects, series: &Series) -> Vec<Link> {
    let search = Search { objects, series };
    let rewritten = series.rewritten(objects);
    let changed: BTreeSet<&str> = rewritten
        .iter()
        .flat_map(|id| objects.changed_paths(*id))
        .collect();
    let paths = changed.into_iter().take(MOST_PATHS);
    let (partly_known, known): (Vec<Trait>, Vec<Trait>) = paths
        .filter_map(|path| search.as_trait(path))
        .partition(|of| series.new.iter().any(|id| objects.is_unknown(*id, of.path)));
    // Members that only hold ids have nothing else to go by, and a new entry's id is unknown.
    let traits = if known.is_empty() {
        partly_known
    } else {
        known
    };
    if traits.is_empty() {
        return Vec::new();
    }
    let all: Vec<&Trait> = traits.iter().collect();
    let mut links = search
        .in_order(&all)
        .unwrap_or_else(|| search.by_identity(&all));
    links.retain(|link| link.0 == link.1 || !search.is_anchored(*link));
    let moved: Vec<Link> = links
        .iter()
        .copied()
        .filter(|(old, new)| old != new)
        .collect();
    // An edit to every member rewrites those that stay in their places too.
    let has_other_traits = |id: &&Id| search.old(**id, &all) != search.new_at(**id, &all);
    let is_permutation = moved.len() == rewritten.iter().filter(has_other_traits).count();
    let convincing = match series.numbered {
        true => {
            series.is_resized()
                || is_permutation
                || (search.shares_one_name()
                    && moved.iter().all(|link| objects.action(link.0).is_replace()))
                || (moved.iter().all(|link| search.takes_its_name(*link))
                    && !search.is_renumbered()
                    && !search.repeats_a_name())
        }
        false => moved.iter().all(|link| search.is_misfiled(*link)),
    };
    if convincing && !moved.is_empty() {
        links
    } else {
        Vec::new()
    }
}

impl<'a> Search<'a> {
    fn read(&self, id: Id, leaves: &Leaves, of: &Trait) -> String {
        let text = leaves.get(of.path).map_or("", String::as_str);
        let position = number(key_at(self.objects.address(id), self.series.level));
        match position.zip(of.offset) {
            Some((position, offset)) => without_number(text, position + offset),
            None => text.to_owned(),
        }
    }

    fn old(&self, id: Id, traits: &[&Trait]) -> Vec<String> {
        traits
            .iter()
            .map(|of| self.read(id, self.objects.before(id), of))
            .collect()
    }

    fn new_at(&self, id: Id, traits: &[&Trait]) -> Vec<String> {
        traits
            .iter()
            .map(|of| self.read(id, self.objects.after(id), of))
            .collect()
    }

    /// Those that lose their values, and those that gain some.
    fn in_play(&self) -> (Vec<Id>, Vec<Id>) {
        let changing = |ids: &[Id]| {
            ids.iter()
                .copied()
                .filter(|id| self.objects.action(*id) != Action::NoOp)
                .collect()
        };
        (changing(&self.series.old), changing(&self.series.new))
    }

    fn as_trait(&self, path: &'a str) -> Option<Trait<'a>> {
        let (old, mut new) = self.in_play();
        new.retain(|id| !self.objects.is_unknown(*id, path));
        let differs =
            |id: &&Id| self.objects.before(**id).get(path) != self.objects.after(**id).get(path);
        [None, Some(0), Some(1)]
            .into_iter()
            .map(|offset| Trait { path, offset })
            .find(|of| {
                let lost: HashSet<_> = old
                    .iter()
                    .filter(differs)
                    .map(|id| self.old(*id, &[of]))
                    .collect();
                new.iter().filter(differs).any(|id| {
                    let gained = self.new_at(*id, &[of]);
                    // A number alone, less its position, is no trait.
                    let has_words = || gained[0].contains(char::is_alphabetic);
                    lost.contains(&gained) && (of.offset.is_none() || has_words())
                })
            })
    }

    /// The links, if members were only removed or only inserted. It copes with repeated values.
    fn in_order(&self, traits: &[&Trait]) -> Option<Vec<Link>> {
        if !self.series.numbered || !self.series.is_resized() {
            return None;
        }
        let old: Vec<_> = self
            .series
            .old
            .iter()
            .map(|id| (*id, self.old(*id, traits)))
            .collect();
        let new: Vec<_> = self
            .series
            .new
            .iter()
            .map(|id| (*id, self.new_at(*id, traits)))
            .collect();
        let shrinks = new.len() < old.len();
        let (short, long) = if shrinks { (new, old) } else { (old, new) };
        let mut rest = long.iter();
        let link = |(id, values): &(Id, Vec<String>)| {
            let (other, _) = rest.find(|(_, others)| others == values)?;
            Some(if shrinks {
                (*other, *id)
            } else {
                (*id, *other)
            })
        };
        short.iter().map(link).collect()
    }

    /// Links by all traits, then by name, then by any one trait that no two members share.
    fn by_identity(&self, traits: &[&Trait]) -> Vec<Link> {
        let (mut old, mut new) = self.in_play();
        let mut links = Vec::new();
        let mut link = |was: &dyn Fn(Id) -> Vec<String>, is: &dyn Fn(Id) -> Vec<String>| {
            let (objects, places) = (
                sole_holders(self.series.old.iter().map(|id| (was(*id), *id))),
                sole_holders(self.series.new.iter().map(|id| (is(*id), *id))),
            );
            let free: HashSet<Id> = new.iter().copied().collect();
            let mut taken = HashSet::default();
            old.retain(|id| {
                let values = was(*id);
                let is_unique = !values.is_empty() && objects.get(&values) == Some(id);
                let place = places
                    .get(&values)
                    .copied()
                    .filter(|place| is_unique && free.contains(place));
                links.extend(place.map(|place| (*id, place)));
                taken.extend(place);
                place.is_none()
            });
            new.retain(|id| !taken.contains(id));
        };
        link(&|id| self.old(id, traits), &|id| self.new_at(id, traits));
        let name = |label: Option<String>| Vec::from_iter(label);
        if self.series.old.iter().any(|id| {
            self.objects.is_rewritten(*id)
                && self.objects.old_label(*id) != self.objects.new_label(*id)
        }) {
            link(&|id| name(self.objects.old_label(id)), &|id| {
                name(self.objects.new_label(id))
            });
        }
        for of in traits.iter().filter(|_| self.series.is_resized()) {
            let values = self.series.old.iter().map(|id| (self.old(*id, &[of]), *id));
            if sole_holders(values).len() == self.series.old.len() {
                link(&|id| self.old(id, &[of]), &|id| self.new_at(id, &[of]));
            }
        }
        links
    }

    /// Whether a name of its own, and not one made from a position, stays at the address.
    fn is_anchored(&self, (old, new): Link) -> bool {
        let stays = self
            .objects
            .old_label(new)
            .filter(|name| self.objects.new_label(new).as_ref() == Some(name));
        let other = self.objects.old_label(old);
        stays
            .zip(other)
            .is_some_and(|(stays, other)| without_digits(&stays) != without_digits(&other))
    }

    /// Sizes that each step up to their neighbour's look like a shift. Names do not do that.
    fn takes_its_name(&self, (old, new): Link) -> bool {
        match self.objects.old_label(old) {
            Some(name) => {
                name.parse::<f64>().is_err()
                    && self.objects.new_label(new).as_ref() == Some(&name)
                    && self.objects.old_label(new) != Some(name)
            }
            None => self.objects.action(old).is_replace(),
        }
    }

    /// Whether every member has the same name before and after, so that it tells none apart.
    fn shares_one_name(&self) -> bool {
        let old = self.series.old.iter().map(|id| self.objects.old_label(*id));
        let new = self.series.new.iter().map(|id| self.objects.new_label(*id));
        HashSet::from_iter(old.chain(new)).len() == 1
    }

    /// What two members are both to be called is a setting, and no name.
    fn repeats_a_name(&self) -> bool {
        let mut seen = HashSet::default();
        self.series
            .new
            .iter()
            .filter_map(|id| self.objects.new_label(*id))
            .any(|name| !seen.insert(name))
    }

    /// Whether the names count up before and after, as they do when only the first number is edited.
    fn is_renumbered(&self) -> bool {
        let counts_up = |label: &dyn Fn(Id) -> Option<String>| {
            (0..=2).any(|first| {
                let stem = |(at, id): (usize, &Id)| {
                    label(*id).map(|name| without_number(&name, at + first))
                };
                self.series
                    .old
                    .iter()
                    .enumerate()
                    .map(stem)
                    .collect::<HashSet<_>>()
                    .len()
                    == 1
            })
        };
        self.objects.old_label(self.series.old[0]).is_some()
            && counts_up(&|id| self.objects.old_label(id))
            && counts_up(&|id| self.objects.new_label(id))
    }

    /// A key that is a name says which object belongs there, unless a move put another under it.
    fn is_misfiled(&self, (old, new): Link) -> bool {
        let Key::Name(key) = key_at(self.objects.address(new), self.series.level) else {
            return false;
        };
        let names_it = |leaves: &Leaves| leaves.values().any(|value| **value == **key);
        let was_moved = self.objects.changes[old].previous_address.is_some();
        self.takes_its_name((old, new))
            && (was_moved
                || (names_it(self.objects.before(old)) && !names_it(self.objects.before(new))))
    }
}

/// Whether two members have the same name and arguments, but for their own positions.
pub fn are_alike(objects: &Objects, series: &Series, kept: Id, gone: Id) -> bool {
    let position = |id| number(key_at(objects.address(id), series.level)).unwrap_or(0);
    let is_same = |one: Option<&String>, other: Option<&String>| {
        let bare = |text: Option<&String>, id, offset| {
            text.map(|text| without_number(text, position(id) + offset))
        };
        one == other || (0..=1).any(|offset| bare(one, kept, offset) == bare(other, gone, offset))
    };
    let mut arguments = objects
        .before(kept)
        .iter()
        .filter(|(path, _)| objects.is_argument(kept, path));
    is_same(
        objects.old_label(kept).as_ref(),
        objects.old_label(gone).as_ref(),
    ) && arguments.all(|(path, value)| is_same(Some(value), objects.before(gone).get(path)))
}

fn without_number(text: &str, number: usize) -> String {
    let runs = text
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let runs = runs.filter_map(|run| str::from_utf8(run).ok());
    runs.map(|run| if run.parse() == Ok(number) { "#" } else { run })
        .collect()
}
