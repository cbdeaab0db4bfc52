//! Writes a `locals` map from each new key to its old index, so that values such as `cidrsubnet(…,
//! count.index)` do not change.

use super::Job;
use super::code::{self, obstacle};
use super::keys::Shape;
use crate::address::Quoted;
use crate::collections::{HashMap, HashSet};
use crate::diagnostic::{Result, Span};
use crate::identity::entries::Matching;
use crate::render;
use crate::syntax::{Block, Expr, ExprKind, Target, is_name};
use crate::value::{Name, Value};

/// A value for each entry, in each instance of the module.
pub type Column = Vec<Vec<Value>>;

pub struct Table {
    /// The name of the local value.
    pub name: String,
    /// An expression that reads it.
    span: Span,
    /// What an argument is at today's positions. None for the table of positions itself.
    values: Option<Column>,
    /// The argument that `values` come from.
    expression: Option<Expr>,
}

/// Whether an argument reads a local that numbers the list's entries by itself. A table of old
/// indexes would not keep such an argument as it is, so it needs a table of its values.
pub fn is_renumbered(job: &Job, expr: &Expr) -> bool {
    let numbers = |part: &&Expr| match &part.kind {
        ExprKind::Call(call) => matches!(&*call.name, "range" | "index"),
        ExprKind::For(each) => {
            let is_list = |value: &Value| value.items().is_some();
            let values = || job.instances.values(&each.head.collection);
            each.head.key_name.is_some() && values().iter().any(is_list)
        }
        _ => false,
    };
    let (reads, source_reads) = (job.code.reads([expr]), job.code.reads([&job.keys.source]));
    let mut locals = reads
        .difference(&source_reads)
        .filter_map(|target| match target {
            Target::Local(name) => job.code.locals.get(name),
            _ => None,
        });
    !matches!(job.keys.shape, Shape::Numbered(_))
        && reads.iter().any(|it| matches!(it, Target::Count(_)))
        && locals.any(|local| {
            job.is_derived(&job.code.reads([local]))
                && code::descendants([local]).iter().any(numbers)
        })
}

impl Table {
    pub fn of_positions(job: &Job, reader: Option<&Block>, span: Span, others: &[Table]) -> Self {
        let block = reader.unwrap_or(job.group.members[0].block);
        Self {
            name: free_name(job, block, "index", others),
            span,
            values: None,
            expression: None,
        }
    }

    /// None unless every value can be written down.
    pub fn of_values(
        job: &Job,
        block: &Block,
        label: &str,
        expr: &Expr,
        others: &[Table],
    ) -> Option<Self> {
        let value = |instance, index| {
            let value = job.instances.value(instance, expr, Some(index));
            job.can_write(&value).then_some(value)
        };
        let sizes = job.keys.entries.iter().map(Vec::len).enumerate();
        let values =
            sizes.map(|(instance, size)| (0..size).map(|index| value(instance, index)).collect());
        Some(Self {
            name: free_name(job, block, label, others),
            span: expr.span,
            expression: Some(expr.clone()),
            values: Some(values.collect::<Option<_>>()?),
        })
    }

    pub fn expression(&self) -> Option<&Expr> {
        self.expression.as_ref()
    }

    pub fn holds_positions(&self) -> bool {
        self.values.is_none()
    }

    /// As if each entry stood `offset` places further on, among `places` in each instance.
    pub fn shifted(&self, job: &Job, offset: usize, places: &[usize]) -> Column {
        let column = |(instance, size): (usize, usize)| {
            let value = |index: usize| match &self.values {
                Some(values) => values[instance][(index + offset) % size].clone(),
                None => ((index + offset) % places[instance]).into(),
            };
            (0..size).map(value).collect()
        };
        let sizes = job.keys.entries.iter().map(Vec::len);
        sizes.enumerate().map(column).collect()
    }

    /// The table's values: an existing object keeps its own, and a new entry gets an unused one.
    pub fn final_values(
        &self,
        job: &Job,
        matchings: &[Matching],
        reuses_numbers: bool,
    ) -> Result<Column> {
        let Some(values) = &self.values else {
            let numbers = |matching: &Matching| {
                let positions = matching.positions(reuses_numbers);
                positions.into_iter().map(Value::from).collect()
            };
            return Ok(matchings.iter().map(numbers).collect());
        };
        let column = |(matching, today): (&Matching, &Vec<Value>)| {
            let kept = matching
                .earlier_values(today)
                .filter(|kept| kept.iter().flatten().all(|value| job.can_write(value)))?;
            let taken: HashSet<_> = kept.iter().flatten().map(render::expression).collect();
            let mut spare = today
                .iter()
                .filter(|value| !taken.contains(&render::expression(value)));
            let or_spare = |(kept, own): (Option<Value>, &Value)| {
                kept.unwrap_or_else(|| spare.next().unwrap_or(own).clone())
            };
            Some(kept.into_iter().zip(today).map(or_spare).collect())
        };
        matchings
            .iter()
            .zip(values)
            .map(column)
            .collect::<Option<_>>()
            .ok_or_else(|| {
                obstacle(
                    self.span,
                    "This follows from a position, and the state does not show what it was before \
                     the list changed.",
                )
                .hint("Undo the edit to the list, migrate, and then edit it again.")
            })
    }

    /// The lines of the local. One table serves every instance of the module. Without `matchings`
    /// it is a draft, in which instances may disagree.
    pub fn written(&self, job: &Job, column: &Column, matchings: &[Matching]) -> Result<String> {
        let must_agree = !matchings.is_empty();
        let (mut rows, mut seen) = (Vec::<(&Name, &Value)>::new(), HashMap::default());
        let entries = job.keys.entries.iter().flatten();
        for (entry, value) in entries.zip(column.iter().flatten()) {
            match seen.insert(&entry.key, value) {
                None => rows.push((&entry.key, value)),
                Some(other) if other == value || !must_agree => {}
                Some(_) => {
                    let detail = format!(
                        "This follows from a position, and {} has different positions in two \
                         environments or instances of this module.",
                        Quoted(&entry.key)
                    );
                    return Err(obstacle(self.span, detail)
                        .hint("Have each of them pass the value in, by name."));
                }
            }
        }
        let removed = matchings.iter().flat_map(|matching| &matching.removed_keys);
        let removed = removed.filter(|_| self.holds_positions());
        let removed = Vec::from_iter(removed.map(|(position, key)| (key, Value::from(*position))));
        for (key, position) in &removed {
            if seen.insert(key, position).is_none() {
                rows.push((key, position));
            }
        }
        let are_names = rows
            .iter()
            .all(|(key, _)| is_name(key) && !matches!(&***key, "for" | "null" | "true" | "false"));
        let key = |key: &Name| match are_names {
            true => key.to_string(),
            false => Quoted(key).to_string(),
        };
        let widths = rows.iter().map(|(name, _)| key(name).chars().count());
        let width = widths.max().unwrap_or(0);
        let line = |(name, value): &(&Name, &Value)| {
            let padding = " ".repeat(width - key(name).chars().count());
            format!(
                "    {}{padding} = {}\n",
                key(name),
                render::expression(value)
            )
        };
        let comment = match self.values {
            None => "The index that each entry had under count. Give a new entry an unused one.",
            Some(_) => "What each entry's position gave it under count. A new entry needs its own.",
        };
        Ok(format!(
            "  # {comment}\n  {} = {{\n{}  }}\n",
            self.name,
            rows.iter().map(line).collect::<String>()
        ))
    }
}

fn free_name(job: &Job, block: &Block, label: &str, others: &[Table]) -> String {
    let owner = match &block.labels[..] {
        [type_name, name] => match type_name.rsplit('_').next().unwrap_or_default() {
            kind if kind == "data" || name.contains(kind) => name.to_string(),
            kind if matches!(&**name, "this" | "main" | "default") => kind.to_owned(),
            kind => format!("{name}_{kind}"),
        },
        labels => labels.concat(),
    };
    let label = if is_name(label) {
        label.to_lowercase()
    } else {
        "value".into()
    };
    let mut name = format!("{owner}_{label}");
    let is_taken = |name: &str| {
        let planned = &job.instances.start(0).planned;
        let mut modules = planned.program.config.modules.iter();
        let root = job.instances.start(0).subject.folder();
        modules.any(|it| {
            root.resolve(&it.folder) == job.folder && it.declared.locals.contains_key(name)
        }) || others.iter().any(|table| table.name == name)
    };
    while is_taken(&name) {
        name += "_by_key";
    }
    name
}
