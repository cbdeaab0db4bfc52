//! At which address each existing object is now wanted. It needs nothing but the changes.

use super::series::{self, Series};
use super::{rename, shift};
use crate::address::{Key, ModuleStep};
use crate::collections::{HashMap, HashSet};
use crate::dependencies::{Dependencies, Source};
use crate::objects::{Id, Objects, key_at, with_key_at, without_digits};
use crate::plan::{Changes, PlanMode, PlanRun};
use crate::report::Action;

/// Why an object is taken to be the one that another address asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    /// Its values, or those of what it belongs to, slid to another key of its block.
    Shifted,
    /// It is destroyed, and the same is created elsewhere.
    Equal,
    /// A wrong move put it at another object's address, or another object at its own.
    Misplaced,
    /// The same is created as another resource type, which a `moved` block rarely can follow.
    Retyped,
    /// Much the same, with an edit that could be made in place.
    Edited,
    /// One of several equal objects, all of which are still wanted.
    Interchangeable,
    /// Too weak to call it collateral.
    Guess,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Nothing says that it belongs anywhere but where it is.
    Unsettled,
    Wanted(Id, Match),
    /// Others slid, and no address asks for this one.
    Dropped,
    /// Fewer of its like are wanted, and nothing says which.
    Indistinct,
    /// It is destroyed, and any of several new objects may be meant to be it.
    Unclear,
}

impl Fate {
    /// Where the object is wanted, if that is sure or likely.
    pub fn trusted_place(&self) -> Option<Id> {
        match self {
            Fate::Wanted(at, how) if how.certainty() > Certainty::Doubtful => Some(*at),
            _ => None,
        }
    }

    pub fn wanted_at(&self) -> Option<Id> {
        if let Fate::Wanted(at, _) = self {
            Some(*at)
        } else {
            None
        }
    }
}

/// Positions in [`Changes::resources`]. No position is `from` twice, or `to` twice.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub from: usize,
    pub to: usize,
    pub how: Match,
}

/// How far a pair can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// Another pairing would do as well, or the evidence is thin. Only the user can choose.
    Doubtful,
    /// The two differ, but no other object comes near.
    Likely,
    Sure,
}

impl Pair {
    pub fn certainty(&self) -> Certainty {
        self.how.certainty()
    }
}

impl Match {
    pub fn certainty(self) -> Certainty {
        match self {
            Self::Shifted | Self::Equal | Self::Misplaced | Self::Retyped => Certainty::Sure,
            Self::Edited => Certainty::Likely,
            Self::Interchangeable | Self::Guess => Certainty::Doubtful,
        }
    }
}

/// Each existing object that another address now asks for.
pub fn pairs(planned: &PlanRun) -> Vec<Pair> {
    pairs_in(&planned.changes, Source::Graph(&planned.program))
}

pub fn pairs_in(changes: &Changes, source: Source) -> Vec<Pair> {
    let objects = Objects::new(&changes.resources);
    let dependencies = Dependencies::new(&objects, &changes.awaited, source);
    let fates = Pairing::new(&objects, &dependencies, changes.mode).fates;
    let pair = |(from, fate)| match fate {
        Fate::Wanted(to, how) => Some(Pair { from, to, how }),
        _ => None,
    };
    fates.into_iter().enumerate().filter_map(pair).collect()
}

pub struct Pairing {
    pub fates: Vec<Fate>,
    pub series: Vec<Series>,
    /// For an object with no values of its own to go by, the one whose fate it shares.
    pub leaders: HashMap<Id, Id>,
    /// For the others that slid, the series in which they did.
    pub shifted_in: HashMap<Id, usize>,
}

/// For each key whose object leaves it: that object, and the key that now wants it.
type Slide = HashMap<Key, (Id, Option<Key>)>;

impl Pairing {
    pub fn new(objects: &Objects, dependencies: &Dependencies, mode: PlanMode) -> Self {
        let mut pairing = Self {
            fates: vec![Fate::Unsettled; objects.changes.len()],
            series: series::all(objects),
            leaders: HashMap::default(),
            shifted_in: HashMap::default(),
        };
        if mode == PlanMode::Normal {
            let mut slides = pairing.shifts(objects);
            pairing.follow_modules(objects, &slides);
            pairing.follow_owners(objects, dependencies, &mut slides);
            rename::find(objects, dependencies, &mut pairing.fates);
            pairing.keep_one_for_each_address();
            pairing.note_look_alikes(objects);
        }
        pairing
    }

    /// For each series, where its keys went; empty if they stayed.
    fn shifts(&mut self, objects: &Objects) -> Vec<Slide> {
        let mut slides = Vec::new();
        for series in &self.series {
            let is_open = series
                .old
                .iter()
                .all(|id| self.fates[*id] == Fate::Unsettled);
            let links: HashMap<Id, Id> = if is_open {
                shift::find(objects, series).into_iter().collect()
            } else {
                HashMap::default()
            };
            let claimed: HashSet<Id> = links.values().copied().collect();
            let key = |id: Id| key_at(objects.address(id), series.level).clone();
            let mut slide = Slide::default();
            for &id in series.old.iter().filter(|_| !links.is_empty()) {
                self.fates[id] = match links.get(&id) {
                    Some(to) if *to != id => Fate::Wanted(*to, Match::Shifted),
                    None if claimed.contains(&id) || !objects.is_wanted(id) => Fate::Dropped,
                    _ => continue,
                };
                self.shifted_in.insert(id, slides.len());
                slide.insert(key(id), (id, self.fates[id].wanted_at().map(key)));
            }
            slides.push(slide);
        }
        slides
    }

    fn follow(
        &mut self,
        objects: &Objects,
        id: Id,
        level: usize,
        (leader, key): &(Id, Option<Key>),
    ) {
        let place = key
            .clone()
            .and_then(|key| objects.at(&with_key_at(objects.address(id), level, key)));
        self.fates[id] = match place.filter(|place| objects.is_wanted(*place)) {
            Some(place) => Fate::Wanted(place, Match::Shifted),
            None => Fate::Dropped,
        };
        self.leaders.insert(id, *leader);
    }

    /// All that is in a module instance goes where the instance goes.
    fn follow_modules(&mut self, objects: &Objects, slides: &[Slide]) {
        let mut instances: HashMap<&[ModuleStep], &(Id, Option<Key>)> = HashMap::default();
        for (series, slide) in self.series.iter().zip(slides) {
            for step in slide.values() {
                if let Some(path) = objects.address(step.0).module.0.get(..=series.level) {
                    instances.entry(path).or_insert(step);
                }
            }
        }
        for id in objects
            .ids()
            .filter(|id| objects.exists(*id) && !instances.is_empty())
        {
            let path = &objects.address(id).module.0;
            let found =
                (0..path.len()).find_map(|level| Some((level, *instances.get(&path[..=level])?)));
            if let Some((level, step)) = found.filter(|_| self.fates[id] == Fate::Unsettled) {
                self.follow(objects, id, level, step);
            }
        }
    }

    /// A block with one member for each of another's, each holding its partner's id, slides with it.
    fn follow_owners(
        &mut self,
        objects: &Objects,
        dependencies: &Dependencies,
        slides: &mut [Slide],
    ) {
        let mut series_of: HashMap<Id, Vec<usize>> = HashMap::default();
        for (at, series) in self
            .series
            .iter()
            .enumerate()
            .filter(|(_, series)| series.numbered)
        {
            series
                .old
                .iter()
                .for_each(|id| series_of.entry(*id).or_default().push(at));
        }
        let mut followers: HashMap<usize, Vec<usize>> = HashMap::default();
        for (at, series) in self
            .series
            .iter()
            .enumerate()
            .filter(|(_, series)| series.numbered && !has_own_names(objects, series))
        {
            let Some(last) = series.old.iter().rfind(|id| objects.is_affected(**id)) else {
                continue;
            };
            for held in dependencies.ids_in(*last) {
                for leading in series_of.get(&held.owner).into_iter().flatten() {
                    let other = &self.series[*leading];
                    if (other.old.len(), other.new.len()) == (series.old.len(), series.new.len())
                        && key_at(objects.address(held.owner), other.level)
                            == key_at(objects.address(*last), series.level)
                    {
                        followers.entry(*leading).or_default().push(at);
                    }
                }
            }
        }
        let mut waiting: Vec<usize> = (0..slides.len())
            .filter(|at| !slides[*at].is_empty())
            .collect();
        while let Some(leading) = waiting.pop() {
            for at in followers.remove(&leading).unwrap_or_default() {
                if !slides[at].is_empty() {
                    continue;
                }
                let level = self.series[at].level;
                for id in self.series[at].old.clone() {
                    let key = key_at(objects.address(id), level);
                    if let Some(step) = slides[leading].get(key).cloned() {
                        if self.fates[id] == Fate::Unsettled {
                            self.follow(objects, id, level, &step);
                        }
                        slides[at].insert(key.clone(), (id, step.1));
                    }
                }
                waiting.push(at);
            }
        }
    }

    /// When a count of like things shrinks, the last go, whichever the reader had in mind.
    fn note_look_alikes(&mut self, objects: &Objects) {
        for series in self
            .series
            .iter()
            .filter(|series| series.numbered && series.old.len() > series.new.len())
        {
            let (kept, gone) = series.old.split_at(series.new.len());
            let is_untouched = |id: &Id| self.fates[*id] == Fate::Unsettled;
            if let Some(&last) = kept.last()
                && series.old.iter().all(is_untouched)
                && shift::are_alike(objects, series, last, gone[0])
            {
                gone.iter()
                    .filter(|id| objects.action(**id) == Action::Delete)
                    .for_each(|id| self.fates[*id] = Fate::Indistinct);
            }
        }
    }

    /// Shifts at two levels of one address can both lay claim to it.
    fn keep_one_for_each_address(&mut self) {
        let mut claimed = HashSet::default();
        for fate in &mut self.fates {
            if fate.wanted_at().is_some_and(|at| !claimed.insert(at)) {
                *fate = Fate::Unsettled;
            }
        }
    }
}

/// Whether its members keep names that differ by more than a number.
fn has_own_names(objects: &Objects, series: &Series) -> bool {
    let kept = series.old.iter().filter_map(|id| {
        let name = objects.old_label(*id)?;
        (objects.new_label(*id).as_ref() == Some(&name) && objects.action(*id) != Action::Delete)
            .then(|| without_digits(&name))
    });
    let is_rewritten_under_its_name = series
        .rewritten(objects)
        .iter()
        .any(|id| objects.new_label(*id).is_some());
    is_rewritten_under_its_name && kept.collect::<HashSet<_>>().len() > 1
}
