//! One way of writing the migration, matched against the state and planned.

use super::code::obstacle;
use super::held::Column;
use super::keys::Shape;
use super::matching::{Matching, Traits, add_traits};
use super::rewrite::{Rewrite, rewrite};
use super::{Job, Style, layout};
use crate::address::{Key, Mode};
use crate::collections::{HashMap, HashSet};

use crate::diagnostic::{Diagnostic, FileId, Span};

use crate::plan::{Change, PlanMode, Planned};
use crate::repair::edits::{Overlay, line_end, splice};
use crate::repair::{Outcome, Subject, confirm};
use crate::report::{Action, ChangedFile, Message};
use crate::state::State;
use crate::value::Name;
use std::collections::{BTreeMap, BTreeSet};

pub struct Attempt {
    pub rewrite: Rewrite,
    pub matchings: Vec<Matching>,
    pub files: Vec<ChangedFile>,
    pub without_moves: Vec<ChangedFile>,
    pub moved_blocks: String,
    pub planned: Planned,
}

impl Attempt {
    /// Less is better, and zero leaves every kept object and every output alone.
    pub fn disturbance(&self) -> (usize, usize, usize) {
        let disturbed = || confirm::disturbed(&self.planned);
        let outputs = self.planned.changes.outputs.iter();
        (
            disturbed()
                .filter(|change| change.action.destroys())
                .count(),
            disturbed().count(),
            outputs
                .filter(|output| output.action != Action::NoOp)
                .count(),
        )
    }
}

impl Job<'_> {
    pub fn attempt(&self, style: Style) -> Outcome<Attempt> {
        let placed = |error: Diagnostic| vec![self.code.sources.message(&error)];
        let by_list: Vec<HashMap<usize, Name>> = self
            .key_lists()
            .map(|keys| keys.into_iter().enumerate().collect())
            .collect();
        let draft = rewrite(self, style, &by_list);
        if let Some(error) = draft.obstacle {
            return Err(placed(error));
        }
        let matchings = self.match_state(&draft)?;
        let mut constants = by_list;
        if !style.reads_indexes_from_list {
            for ((constants, matching), keys) in
                constants.iter_mut().zip(&matchings).zip(self.key_lists())
            {
                constants.extend(
                    matching
                        .found
                        .iter()
                        .zip(keys)
                        .filter_map(|(found, key)| Some(((*found)?, key))),
                );
            }
        }
        let rewrite = rewrite(self, style, &constants);
        let columns = rewrite
            .tables
            .iter()
            .map(|table| table.settled(self, &matchings, style.reuses_numbers));
        let columns = columns.collect::<Result<Vec<_>, _>>().map_err(placed)?;
        let mut files = self.written(&rewrite, &columns, true).map_err(placed)?;
        let without_moves = files.changes();
        let moved_blocks = self.add_moves(&mut files, &matchings);
        let planned = Subject {
            files: &files,
            ..self.subject
        }
        .plan()
        .map_err(|errors| self.unplannable(errors))?;
        let is_removed = |change: &Change| {
            change.action == Action::Delete
                && self
                    .group
                    .seat(&change.address)
                    .is_some_and(|seat| matches!(seat.key, Key::Index(_)))
        };
        confirm::no_new_destruction(self.start, &planned, |change| {
            (!is_removed(change)).then(|| confirm::origin(change))
        })?;
        if !matchings.iter().any(Matching::is_shifted) {
            self.check_nothing_new(&planned, &matchings)?;
        }
        Ok(Attempt {
            files: files.changes(),
            rewrite,
            matchings,
            without_moves,
            moved_blocks,
            planned,
        })
    }

    pub fn key_lists(&self) -> impl Iterator<Item = Vec<Name>> {
        self.keys
            .entries
            .iter()
            .map(|entries| entries.iter().map(|entry| entry.key.clone()).collect())
    }

    /// Where no entry has moved, the rewrite must leave alone whatever the plan left alone.
    fn check_nothing_new(&self, planned: &Planned, matchings: &[Matching]) -> Outcome<()> {
        let known: HashSet<_> = confirm::disturbed(&self.start.planned)
            .map(confirm::origin)
            .collect();
        let is_edited = matchings
            .iter()
            .any(|matching| matching.existing.len() != matching.found.len());
        match confirm::disturbed(planned).find(|change| !known.contains(confirm::origin(change))) {
            Some(change) if !is_edited => {
                let detail = format!(
                    "Rewritten, this would change {}, which the plan now leaves alone.",
                    change.address
                );
                Err(vec![self.code.sources.message(&obstacle(
                    self.group.members[0].count.value.span,
                    detail,
                ))])
            }
            _ => Ok(()),
        }
    }

    /// The errors point into text that the reader never sees, so they are told in words.
    fn unplannable(&self, errors: Vec<Message>) -> Vec<Message> {
        let retold = |error: Message| {
            let line = error
                .place
                .as_ref()
                .map(|place| format!(" at `{}` in {}", place.source_line.trim(), place.file));
            let unchanged = error
                .place
                .as_ref()
                .and_then(|place| self.same_line(&place.file, &place.source_line));
            let detail = format!(
                "Rewritten, the configuration does not plan. {}{}: {}",
                error.summary,
                line.unwrap_or_default(),
                error.detail
            );
            self.code.sources.message(&obstacle(
                unchanged.unwrap_or(self.group.members[0].count.value.span),
                detail,
            ))
        };
        errors.into_iter().take(1).map(retold).collect()
    }

    fn same_line(&self, path: &str, line: &str) -> Option<Span> {
        let (file, text) = self
            .code
            .texts
            .iter()
            .find(|(file, _)| self.code.sources.path(**file) == path)?;
        let line = line.trim();
        text.find(line)
            .map(|at| Span::new(*file, at..at + line.len()))
    }

    fn written(
        &self,
        rewrite: &Rewrite,
        columns: &[Column],
        must_agree: bool,
    ) -> Result<Overlay<'_>, Diagnostic> {
        let first = &self.group.members[0];
        let tables = rewrite
            .tables
            .iter()
            .zip(columns)
            .map(|(table, column)| table.written(self, column, must_agree));
        let tables = tables.collect::<Result<Vec<_>, _>>()?.join("\n");
        let mut edits = BTreeMap::<FileId, Vec<_>>::new();
        for (span, text) in &rewrite.edits {
            edits
                .entry(span.file)
                .or_default()
                .push((span.start..span.end, text.as_str()));
        }
        let Span { file, end, .. } = first.block.span;
        let text = &self.code.texts[&file];
        let locals = layout::indented_like(
            self.code,
            first.count,
            &format!("\n\nlocals {{\n{tables}}}"),
        )
        .replace('\n', line_end(text));
        if !tables.is_empty() {
            let at = text[end..]
                .find(['\r', '\n'])
                .map_or(text.len(), |rest| end + rest);
            edits.entry(file).or_default().push((at..at, &locals));
        }
        let mut files = Overlay::new(self.subject.files);
        for (file, edits) in edits {
            files.write(
                self.code.sources.path(file),
                splice(&self.code.texts[&file], edits),
            );
        }
        Ok(files)
    }

    fn match_state(&self, draft: &Rewrite) -> Outcome<Vec<Matching>> {
        let state = &self.start.planned.previous_run;
        let mut existing = vec![BTreeMap::<usize, Traits>::new(); self.keys.entries.len()];
        for (address, instance) in state.managed() {
            if let Some(seat) = self.group.seat(address)
                && let Key::Index(index) = seat.key
            {
                let traits = existing[seat.instance].entry(index).or_default();
                add_traits(
                    traits,
                    format!("{} {}", seat.member, seat.inside),
                    &instance.value,
                    false,
                );
            }
        }
        let places = existing
            .iter()
            .zip(&self.keys.entries)
            .map(|(existing, entries)| existing.len().max(entries.len()));
        let places: Vec<usize> = places.collect();
        // Without the group's own objects, no id of a neighbour can pass for evidence.
        let mut others = state.clone();
        others
            .instances
            .retain(|address, _| self.group.seat(address).is_none());
        let wanted = self.wanted(draft, &others, 0, &places)?;
        let displaced = match draft.tables.is_empty() {
            true => Vec::new(),
            false => self.wanted(draft, &others, 1, &places).unwrap_or_default(),
        };
        let changes = self.start.planned.changes.resources.iter();
        let destructive: HashSet<usize> = changes
            .filter(|change| change.action.destroys())
            .filter_map(|change| Some(self.group.seat(&change.address)?.instance))
            .collect();
        let mut matchings = Vec::new();
        for (at, ((keys, existing), wanted)) in
            self.key_lists().zip(existing).zip(wanted).enumerate()
        {
            let displaced = displaced.get(at).map_or(&[][..], Vec::as_slice);
            let mut matching = Matching::new(&keys, existing, wanted, displaced);
            // Sizes that were raised from 32, 64 to 64, 128 look just like a removal and an addition.
            if !destructive.contains(&at)
                && (!matching.is_by_name || self.keys.shape == Shape::Numbers)
            {
                matching.spare_everything();
            }
            matchings.push(matching);
        }
        Ok(matchings)
    }

    /// What each entry asks for when it stands `offset` places further on.
    fn wanted(
        &self,
        draft: &Rewrite,
        state: &State,
        offset: usize,
        places: &[usize],
    ) -> Outcome<Vec<Vec<Traits>>> {
        let columns: Vec<_> = draft
            .tables
            .iter()
            .map(|table| table.shifted(self, offset, places))
            .collect();
        let files = self
            .written(draft, &columns, false)
            .map_err(|error| vec![error.unplaced()])?;
        let targets: BTreeSet<String> = self
            .instances
            .paths()
            .flat_map(|path| match path.0.first() {
                Some(step) => vec![format!("module.{}", step.call)],
                None => self
                    .group
                    .members
                    .iter()
                    .map(|member| member.name())
                    .collect(),
            })
            .collect();
        let subject = Subject {
            files: &files,
            state,
            ..self.subject
        };
        let planned = subject
            .plan_in(PlanMode::RefreshOnly, targets.into_iter().collect(), |_| {})
            .map_err(|errors| self.unplannable(errors))?;
        let positions: Vec<HashMap<Name, usize>> = self
            .key_lists()
            .map(|keys| keys.into_iter().zip(0..).collect())
            .collect();
        let mut wanted: Vec<_> = positions
            .iter()
            .map(|keys| vec![Traits::new(); keys.len()])
            .collect();
        for (address, value) in planned
            .configured
            .iter()
            .filter(|(address, _)| address.resource.mode == Mode::Managed)
        {
            if let Some(seat) = self.group.seat(address)
                && let Key::Name(key) = &seat.key
                && let Some(entry) = positions[seat.instance].get(key)
            {
                add_traits(
                    &mut wanted[seat.instance][*entry],
                    format!("{} {}", seat.member, seat.inside),
                    value,
                    false,
                );
            }
        }
        Ok(wanted)
    }
}
