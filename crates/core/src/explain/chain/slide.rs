//! The sentences for an index shift.

use crate::address::Key;
use crate::explain::trace::REPETITION;
use crate::explain::words::{self, code, list, plural, sentence};
use crate::explain::{Analysis, edit};
use crate::identity::Fate;
use crate::identity::objects::{Id, block, key_at, keys, scalar};
use crate::identity::series::Series;
use crate::report::{Action, Place, Sentence};

/// Of blocks that each slide with the one before.
const LONGEST_LINE: usize = 50;

impl Analysis<'_> {
    /// `object` is the one at `id`, or for a new address the one that it asks for.
    pub(super) fn shift(&self, id: Id, object: Id) -> Vec<Sentence> {
        let (objects, pairing) = (&self.evidence.objects, &self.evidence.pairing);
        let leader = std::iter::successors(Some(object), |id| pairing.leaders.get(id).copied())
            .take(LONGEST_LINE)
            .last()
            .unwrap_or(object);
        let Some(series) = pairing
            .shifted_in
            .get(&leader)
            .map(|at| &pairing.series[*at])
        else {
            return self.rewrite(id, false);
        };
        let mut chain = (*self.openings.get(
            (pairing.shifted_in[&leader].to_string(), String::new()),
            || self.start_of_shift(leader, series),
        ))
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
        let (old, new) = self.entries(id, leader, series);
        let text = match (objects.action(id), old, new) {
            (Action::Delete, ..) => format!(
                "So there is no {place} any more, and {} is destroyed.",
                self.address(id)
            ),
            (Action::Create, ..) => format!(
                "So {place} is new, and {} is created as a copy of {}.",
                self.address(id),
                self.object(object)
            ),
            (_, Some(old), Some(new)) if old != new => {
                format!("So {place} now holds {new}, not {old}.")
            }
            _ if let Some(from) = arrival => format!(
                "So {place} now gets the settings of {}.",
                self.address(*from)
            ),
            _ => format!("So {place} now holds something else."),
        };
        chain.push(sentence(text, self.repetition(id, own_level)));
        if objects.is_rewritten(id) {
            chain.extend(self.rewrite(id, true));
        }
        chain
    }

    /// The `count` or `for_each` that makes one of an address's keys.
    fn repetition(&self, id: Id, level: usize) -> Option<Place> {
        let Some(step) = self.evidence.objects.address(id).module.0.get(level) else {
            return self.argument(id, REPETITION);
        };
        let names = ["count", "for_each"].map(|word| format!("module.{}: {word}", step.call));
        let traces = self.evidence.traces(id, REPETITION);
        let origin = traces[0]
            .as_ref()?
            .origins
            .iter()
            .find(|origin| names.contains(&origin.name))?;
        Some(origin.place.clone())
    }

    /// What a position held and holds: the list's own entries if both are at hand, or else the objects' names.
    fn entries(&self, id: Id, leader: Id, series: &Series) -> (Option<String>, Option<String>) {
        let objects = &self.evidence.objects;
        let traces = self.evidence.traces(leader, REPETITION);
        let entry = |side: usize, members: &[Id]| {
            let mut lists = traces[side]
                .as_ref()?
                .origins
                .iter()
                .filter_map(|origin| origin.value.as_ref());
            let list = lists.find(|list| {
                list.items()
                    .is_some_and(|items| items.len() == members.len())
            })?;
            let Key::Index(index) = key_at(objects.address(id), series.level) else {
                return None;
            };
            list.items()?
                .get(*index)
                .filter(|entry| {
                    scalar(entry).is_some() && !list.is_sensitive() && self.is_showable(entry)
                })
                .map(words::value)
        };
        match (entry(1, &series.old), entry(0, &series.new)) {
            (Some(old), Some(new)) => (Some(old), Some(new)),
            _ => (
                self.name(id),
                objects.new_label(id).map(|label| words::name(&label)),
            ),
        }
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
            let entry = |id: &&Id| label(**id).unwrap_or_else(|| self.address(**id));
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
        let removed = entries(dropped, &|id| self.name(id))
            .map(|entries| format!("{entries} removed from {source}."));
        let added = entries(series.new.iter().filter(is_inserted).collect(), &|id| {
            objects.new_label(id).map(|label| words::name(&label))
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
}
