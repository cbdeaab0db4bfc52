//! Refuses keys that Terraform might not make. Planning a migration cannot show a wrong key, since
//! the plan makes the same one, so each is checked against the state instead.

use super::Job;
use super::code::{self, obstacle};
use super::index_tables::Table;
use super::keys::Shape;
use crate::address::Key;
use crate::collections::HashSet;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::identity::entries::{Evidence, Matching, mentions};
use crate::objects::leaves;
use crate::plan::PlanRun;
use crate::repair::origins::Origins;
use crate::repair::{Start, confirm, some_of};
use crate::syntax::Expr;
use crate::value::{Name, Value};

const GIVE_INPUTS: &str = "Give planlab the values that Terraform runs with (--var, --var-file, \
                           TF_VAR_, --workspace). If the difference is your own edit, undo it, \
                           migrate, and then make it again.";

impl Job<'_> {
    /// What the keys of one instance of the module are made from.
    fn key_origins(&self, instance: usize) -> Origins {
        let body = code::expressions(&self.group.members[0].block.body);
        let is_name = |expr: &&Expr| self.keys.shape == Shape::Numbered(expr.span);
        let name = code::descendants(body).into_iter().find(is_name);
        self.instances
            .origins(instance, name.into_iter().chain([&self.keys.source]))
    }

    fn refusal(&self, instance: usize, span: Span, detail: String) -> Diagnostic {
        let subject = self.instances.start(instance).subject;
        match subject.is_alone {
            true => obstacle(span, detail),
            false => obstacle(span, format!("In {}: {detail}", subject.name)),
        }
    }

    fn key_span(&self) -> Span {
        match self.keys.shape {
            Shape::Numbered(name) => name,
            _ => self.keys.source.span,
        }
    }

    pub fn refuse_assumed_keys(&self) -> Result<()> {
        for (instance, keys) in self.key_lists().enumerate() {
            let keys = Vec::from_iter(keys.into_iter().map(Key::Name));
            let planned = &self.instances.start(instance).planned;
            if let Some(assumed) = self.key_origins(instance).assumption(planned, keys.iter()) {
                let detail = format!(
                    "The keys would be made from {}. Under a wrong key, an object is destroyed.",
                    assumed.what
                );
                let refusal = self.refusal(instance, self.key_span(), detail);
                return Err(refusal.hint(assumed.remedy));
            }
        }
        Ok(())
    }

    /// Whether the moves rest on the files alone, where a state or an input could change them.
    pub fn lacks_state(&self, matchings: &[Matching]) -> bool {
        let is_open = |instance| {
            let (start, origins) = (self.instances.start(instance), self.key_origins(instance));
            match start.subject.state.lineage.is_empty() {
                true => origins.reads_workspace || !origins.defaults(start).is_empty(),
                false => !start.has_known_inputs(),
            }
        };
        matchings.iter().all(|it| it.existing.is_empty()) && (0..matchings.len()).any(is_open)
    }

    /// Where the list comes from an input, what looks like an edit to it may be an input that was
    /// not given. The moves must then be right either way, so an object that seems to be removed
    /// goes to its own key too: it is destroyed there only if that key is really gone.
    pub fn confirm_keys(&self, instance: usize, matching: &mut Matching) -> Result<()> {
        let (start, origins) = (self.instances.start(instance), self.key_origins(instance));
        if matching.existing.is_empty() || !origins.may_have_other_inputs(start) {
            return Ok(());
        }
        let defaults = origins.defaults(start);
        let refuse = |problem: &str| {
            let unset = match defaults.is_empty() {
                true => String::new(),
                false => format!(" Here nothing sets {}.", some_of(&defaults)),
            };
            let detail = format!(
                "{problem} They come from {}.{unset}",
                some_of(origins.inputs())
            );
            Err(self
                .refusal(instance, self.key_span(), detail)
                .hint(GIVE_INPUTS))
        };
        let mismatch = "These files do not plan clean against the state, so keys made from them \
                        cannot be trusted.";

        let evidence = matching.evidence();
        let with = |wanted| {
            (0..evidence.len())
                .filter(|at| evidence[*at] == Some(wanted))
                .collect()
        };
        let [confirmed, silent, contradicted]: [Vec<usize>; 3] =
            [Evidence::Confirms, Evidence::Silent, Evidence::Contradicts].map(with);
        if confirmed.is_empty() && silent.is_empty() && !evidence.is_empty() {
            return refuse(mismatch);
        }
        let destroyed = self.destroyed_positions(instance);
        for entry in contradicted {
            match matching.found[entry] {
                Some(position) if destroyed.contains(&position) => matching.found[entry] = None,
                _ if defaults.is_empty() && !confirmed.is_empty() => {}
                _ => return refuse(mismatch),
            }
        }
        let is_shown = |entry: &usize| is_in_state(start, &self.keys.entries[instance][*entry].key);
        if !defaults.is_empty() && !silent.iter().all(is_shown) {
            return refuse("Nothing in the state shows that these keys are the right ones.");
        }
        let can_write = |key: &Name| self.can_write(&Value::from(key.clone()));
        let removed = matching.removed().into_iter();
        let removed = removed.map(|(position, key)| Some((position, key.filter(can_write)?)));
        let removed: Vec<Option<(usize, Name)>> = removed.collect();
        if !defaults.is_empty() && removed.iter().any(Option::is_none) {
            return refuse("The state has an object for which these keys have no place.");
        }
        matching.removed_keys = removed.into_iter().flatten().collect();
        Ok(())
    }

    /// Where the plan without the repair destroys an object of each member that has one.
    fn destroyed_positions(&self, instance: usize) -> HashSet<usize> {
        let environment = self.instances.environment(instance);
        let (mut destroyed, mut kept) = (HashSet::default(), HashSet::default());
        for change in confirm::managed(&self.starts[environment].planned) {
            if let Some(location) = self.group.locate(environment, &change.address)
                && let Key::Index(position) = location.key
                && location.instance == instance
            {
                match change.action.destroys() {
                    true => destroyed.insert(position),
                    false => kept.insert(position),
                };
            }
        }
        &destroyed - &kept
    }

    /// A table writes down the values that an expression gives in planlab. This refuses one whose
    /// values might be different where Terraform runs.
    pub fn confirm_table(&self, table: &Table, plans: &[PlanRun]) -> Result<()> {
        let Some(expr) = table.expression() else {
            return Ok(());
        };
        for instance in 0..self.keys.entries.len() {
            let (start, origins) = (
                self.instances.start(instance),
                self.instances.origins(instance, [expr]),
            );
            let environment = self.instances.environment(instance);
            let is_clean = || {
                let mut disturbed = confirm::disturbed(&plans[environment]);
                disturbed.all(|it| self.group.locate(environment, &it.address).is_none())
            };
            let assumed = origins.assumption(&start.planned, [Key::Index(0)].iter());
            let (source, hint) = match assumed {
                Some(assumed) => (assumed.what, assumed.remedy),
                None if origins.may_have_other_inputs(start) && !is_clean() => {
                    let inputs = some_of(origins.inputs());
                    let source = format!("{inputs}, with which the files do not plan clean");
                    (source, GIVE_INPUTS)
                }
                None => continue,
            };
            let detail = format!("These values would be written down, and are made from {source}.");
            return Err(self.refusal(instance, expr.span, detail).hint(hint));
        }
        Ok(())
    }
}

fn is_in_state(start: &Start, key: &str) -> bool {
    let state = start.subject.state;
    let objects = state.instances.values().map(|instance| &instance.value);
    let mut values = objects.chain(state.outputs.values());
    values.any(|value| leaves(value).values().any(|text| mentions(text, key)))
}
