//! Makes one attempt at a migration: rewrites the files in one [`Style`], matches the entries to
//! the state, and plans the result in each environment.

use super::code::obstacle;
use super::index_tables::Column;
use super::placement::Placement;
use super::rewrite::{Rewrite, rewrite};
use super::{Job, Style, layout};
use crate::address::Key;
use crate::collections::{HashMap, HashSet};
use crate::diagnostic::{Diagnostic, FileId, Span};
use crate::identity::entries::Matching;
use crate::plan::{Change, PlanRun};
use crate::repair::blocks::Move;
use crate::repair::destinations::with_blocks;
use crate::repair::edits::{Overlay, line_end, splice};
use crate::repair::{Outcome, Start, Subject, confirm};
use crate::report::{Action, ChangedFile, Message};
use crate::value::Name;
use std::collections::BTreeMap;

pub struct Attempt {
    pub rewrite: Rewrite,
    pub matchings: Vec<Matching>,
    pub placement: Placement,
    pub without_moves: Vec<ChangedFile>,
    /// For each environment, with every move carried out, the doubtful ones too.
    pub plans: Vec<PlanRun>,
}

impl Attempt {
    /// How many kept objects are replaced, how many change at all, and how many outputs change.
    pub fn disturbance(&self) -> (usize, usize, usize) {
        let disturbed = || self.plans.iter().flat_map(confirm::disturbed);
        let outputs = self.plans.iter().flat_map(|it| &it.changes.outputs);
        let replaced = disturbed().filter(|it| it.action.destroys()).count();
        let outputs = outputs.filter(|it| it.action != Action::NoOp).count();
        (replaced, disturbed().count(), outputs)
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
        let mut matchings = self.match_state(&draft)?;
        for (instance, matching) in matchings.iter_mut().enumerate() {
            if !self.is_preview {
                self.confirm_keys(instance, matching).map_err(placed)?;
            }
        }
        let mut constants = by_list;
        if !style.reads_indexes_from_list {
            for ((constants, matching), keys) in
                constants.iter_mut().zip(&matchings).zip(self.key_lists())
            {
                let found = matching.found.iter().zip(keys);
                constants.extend(found.filter_map(|(found, key)| Some(((*found)?, key))));
            }
        }
        let rewrite = rewrite(self, style, &constants);
        let columns = rewrite
            .tables
            .iter()
            .map(|table| table.final_values(self, &matchings, style.reuses_numbers));
        let columns = columns.collect::<Result<Vec<_>, _>>().map_err(placed)?;
        let files = self
            .written(&rewrite, &columns, &matchings)
            .map_err(placed)?;
        let placement = self.place(self.moves(&matchings));
        let plans = self.plans(&files, &placement.all_decided(), |it| it.plan())?;
        for (environment, planned) in plans.iter().enumerate() {
            self.check_nothing_lost(environment, planned, &matchings)?;
            self.check_nothing_new(environment, planned, &matchings)?;
        }
        for table in rewrite.tables.iter().filter(|_| !self.is_preview) {
            self.confirm_table(table, &plans).map_err(placed)?;
        }
        Ok(Attempt {
            without_moves: files.changes(),
            rewrite,
            matchings,
            placement,
            plans,
        })
    }

    /// Plans each environment. Commands are tried out as the blocks that do the same.
    pub fn plans(
        &self,
        rewritten: &Overlay,
        placement: &Placement,
        plan: impl Fn(&Subject) -> Outcome<PlanRun>,
    ) -> Outcome<Vec<PlanRun>> {
        let mut shared = rewritten.clone();
        self.add_moves(&mut shared, placement);
        let of_environment = |(environment, start): (usize, &Start)| {
            let subject = start.subject.with_files(&shared);
            let own: &[Move] = match placement {
                Placement::Blocks(_) => &[],
                Placement::Commands(by_environment) => &by_environment[environment],
            };
            let files = with_blocks(subject, own);
            plan(&subject.with_files(&files)).map_err(|errors| self.unplannable(errors))
        };
        self.starts.iter().enumerate().map(of_environment).collect()
    }

    fn check_nothing_lost(
        &self,
        environment: usize,
        planned: &PlanRun,
        matchings: &[Matching],
    ) -> Outcome<()> {
        let keys = Vec::from_iter(self.key_lists().zip(matchings).map(|(keys, matching)| {
            let kept = keys.into_iter().zip(&matching.found);
            HashSet::from_iter(kept.filter_map(|(key, found)| found.map(|_| Key::Name(key))))
        }));
        // Where a `moved` block gave an object another index, someone has said that it is wanted.
        let renumbered = confirm::managed(&self.starts[environment].planned).filter(|change| {
            let keys = (&confirm::origin(change).key, &change.address.key);
            matches!(keys, (Key::Index(from), Key::Index(to)) if from != to)
        });
        let renumbered = HashSet::from_iter(renumbered.map(confirm::origin));
        let is_removed = |change: &Change| {
            let location = self.group.locate(environment, &change.address);
            change.action == Action::Delete
                && !renumbered.contains(confirm::origin(change))
                && location.is_some_and(|location| !keys[location.instance].contains(&location.key))
        };
        confirm::no_new_destruction(&self.starts[environment], planned, |change| {
            (!is_removed(change)).then(|| confirm::origin(change))
        })
    }

    pub fn key_lists(&self) -> impl Iterator<Item = Vec<Name>> {
        self.keys
            .entries
            .iter()
            .map(|entries| entries.iter().map(|entry| entry.key.clone()).collect())
    }

    /// Where no entry has moved, the rewrite must leave alone whatever the plan left alone.
    fn check_nothing_new(
        &self,
        environment: usize,
        planned: &PlanRun,
        matchings: &[Matching],
    ) -> Outcome<()> {
        let known: HashSet<_> = confirm::disturbed(&self.starts[environment].planned)
            .map(confirm::origin)
            .collect();
        let is_edited = matchings.iter().enumerate().any(|(instance, matching)| {
            self.instances.environment(instance) == environment
                && (matching.is_shifted()
                    || matching.existing.len() != matching.found.len()
                    || !matching.removed_keys.is_empty())
        });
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

    /// The errors point into text that the user never sees, so they are told in words.
    pub fn unplannable(&self, errors: Vec<Message>) -> Vec<Message> {
        let retold = |error: Message| {
            let place = error.place.as_ref();
            let line = place.map(|it| format!(" at `{}` in {}", it.source_line.trim(), it.file));
            let unchanged = place.and_then(|it| self.same_line(&it.file, &it.source_line));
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
        let mut texts = self.code.texts.iter();
        let (file, text) = texts.find(|(file, _)| self.code.sources.path(**file) == path)?;
        let line = line.trim();
        text.find(line)
            .map(|at| Span::new(*file, at..at + line.len()))
    }

    pub fn written(
        &self,
        rewrite: &Rewrite,
        columns: &[Column],
        matchings: &[Matching],
    ) -> Result<Overlay<'_>, Diagnostic> {
        let first = &self.group.members[0];
        let tables = rewrite.tables.iter().zip(columns);
        let tables = tables.map(|(table, column)| table.written(self, column, matchings));
        let tables = tables.collect::<Result<Vec<_>, _>>()?.join("\n");
        let mut edits = BTreeMap::<FileId, Vec<_>>::new();
        for (span, text) in &rewrite.edits {
            let edit = (span.start..span.end, text.as_str());
            edits.entry(span.file).or_default().push(edit);
        }
        let Span { file, end, .. } = first.block.span;
        let text = &self.code.texts[&file];
        let locals = format!("\n\nlocals {{\n{tables}}}");
        let locals = layout::indented_like(self.code, first.count, &locals);
        let locals = locals.replace('\n', line_end(text));
        if !tables.is_empty() {
            let at = text[end..]
                .find(['\r', '\n'])
                .map_or(text.len(), |rest| end + rest);
            edits.entry(file).or_default().push((at..at, &locals));
        }
        let mut files = Overlay::new(self.starts[0].subject.files);
        for (file, edits) in edits {
            let text = splice(&self.code.texts[&file], edits);
            files.write(self.code.sources.path(file), text);
        }
        Ok(files)
    }
}
