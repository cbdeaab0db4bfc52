//! Chooses the `for_each` key of each instance, such as the list's own strings or each entry's
//! `name`.

use super::code::{self, Code, obstacle};
use super::group::Group;
use super::instances::Instances;
use super::key_problem::{KeyProblem, Keyed, sensitive};
use super::keys::{Entry, Keys, Shape, singular};
use crate::address::Quoted;
use crate::collections::{HashSet, Sort};
use crate::diagnostic::Result;
use crate::repair::edits::splice;
use crate::syntax::{Expr, ExprKind, Target, is_name};
use crate::value::{Data, Name, Type, Value, convert};

/// Attributes that people name things by, best first.
const NAMING: &[&str] = &["key", "name", "id", "username", "hostname"];

/// Pairs are tried among this many attributes.
const MOST_ATTRIBUTES: usize = 8;

const RESERVED: &[&str] = &[
    "var",
    "local",
    "module",
    "data",
    "resource",
    "ephemeral",
    "each",
    "count",
    "self",
    "path",
    "terraform",
    "for",
    "in",
    "if",
    "null",
    "true",
    "false",
];

pub struct Chooser<'a> {
    pub code: &'a Code,
    pub group: &'a Group<'a>,
    pub instances: &'a Instances<'a>,
    /// The instances as planned against an empty state, since keys must be known in a first plan
    /// too.
    pub from_nothing: &'a Instances<'a>,
    /// What the members hold in sensitive attributes.
    pub secrets: &'a HashSet<Name>,
}

impl Chooser<'_> {
    pub fn choose(&self) -> Result<Keys> {
        let first = &self.group.members[0];
        let what = first.counted.what;
        let values = self.instances.values(what);
        if values.iter().any(Value::is_sensitive) {
            return Err(sensitive(what.span));
        }
        let size = |value: &Value| match first.counted.is_collection {
            true => value.member_count(),
            false => {
                let number = convert(value, &Type::Number).ok()?;
                number.as_number()?.to_i64()?.try_into().ok()
            }
        };
        let sizes = Vec::from_iter(values.iter().map(|value| size(value).unwrap_or(0)));
        let is_switch = !first.counted.is_collection && sizes.iter().all(|size| *size <= 1);
        if is_switch {
            let detail = "This count makes one instance or none, so nothing can shift.";
            return Err(
                obstacle(first.count.value.span, detail).hint("Keep count: it suits a switch.")
            );
        }
        if sizes.iter().all(|size| *size == 0) {
            let detail = "This has no entries, so there is no telling what would name them.";
            return Err(obstacle(what.span, detail));
        }
        let lists = self.indexed_lists(&sizes);
        if !first.counted.is_collection {
            return match lists.iter().find_map(|list| self.of_collection(list).ok()) {
                Some(keys) => Ok(keys),
                None => self.numbered(what, &sizes),
            };
        }
        // With count = length(var.names) and sort(var.names)[count.index], the order is sort's.
        let reads = self.code.reads([what]);
        let is_list = values
            .iter()
            .all(|value| !matches!(value.data(), Data::Set(_) | Data::Map(_) | Data::Object(_)));
        let is_indexed = lists.iter().any(|list| self.code.is_same(list, what));
        let reordered = lists
            .iter()
            .filter(|list| is_list && !is_indexed && self.code.reads([*list]).is_superset(&reads));
        let reordered = reordered.filter(|list| {
            code::arguments_of(list, "sort")
                .or(code::arguments_of(list, "reverse"))
                .is_some()
        });
        let own = self.of_collection(reordered.into_iter().next().unwrap_or(what));
        // A list of sizes or of repeated values may run beside one that holds the names.
        let beside = || {
            let mut keyed = lists.iter().flat_map(|list| self.of_collection(list));
            keyed.find(|keys| keys.shape != Shape::Numbers)
        };
        match own {
            Ok(keys) if keys.shape == Shape::Numbers => Ok(beside().unwrap_or(keys)),
            own => own.or_else(|error| beside().ok_or(error)),
        }
    }

    /// The lists of the right length that the members index by `count.index`.
    fn indexed_lists(&self, sizes: &[usize]) -> Vec<Expr> {
        let members = self.group.members.iter();
        let all =
            code::descendants(members.flat_map(|member| code::expressions(&member.block.body)));
        let fits = |list: &Expr| {
            let (values, reads) = (self.instances.values(list), self.code.reads([list]));
            let counts = values.iter().map(|it| it.member_count().unwrap_or(0));
            let reads_member = reads.iter().any(|it| self.group.position(it).is_some());
            !reads_member && counts.eq(sizes.iter().copied())
        };
        let mut lookups = Vec::from_iter(all.into_iter().filter_map(code::lookup));
        lookups.retain(|lookup| fits(&lookup.list));
        lookups.order_by_key(|lookup| lookup.wraps);
        lookups.into_iter().map(|lookup| lookup.list).collect()
    }

    fn of_collection(&self, source: &Expr) -> Result<Keys> {
        let values = self.instances.values(source);
        let fresh = self.from_nothing.values(source);
        let Some(sample) = values.iter().find(|value| value.members().next().is_some()) else {
            return Err(obstacle(source.span, "This is not a list, a set or a map."));
        };
        let mut reason = None;
        for shape in shapes(sample) {
            let keyed = |value: &Value| self.entries(value, &shape);
            let are_known = |value: &Value| !matches!(keyed(value), Err(KeyProblem::Unknown));
            let entries = values.iter().map(keyed).collect::<Keyed<Vec<_>>>();
            match entries {
                Ok(entries) if fresh.iter().all(are_known) => {
                    return Ok(self.written(shape, source, entries));
                }
                Ok(_) => reason = reason.or(Some(KeyProblem::Unknown)),
                Err(key_problem) => reason = reason.or(Some(key_problem)),
            }
        }
        Err(reason
            .unwrap_or(KeyProblem::Nameless)
            .explained(source.span))
    }

    fn entries(&self, collection: &Value, shape: &Shape) -> Keyed<Vec<Entry>> {
        if collection.is_sensitive() {
            return Err(KeyProblem::Sensitive);
        }
        let entry = |value: &Value| {
            let key = match shape {
                Shape::Objects(_) | Shape::Tuples if value.is_sensitive() => {
                    return Err(KeyProblem::Sensitive);
                }
                Shape::Objects(_) | Shape::Tuples if !value.is_known() => {
                    return Err(KeyProblem::Unknown);
                }
                Shape::Tuples => {
                    let parts = value.members().map(|part| self.key_of(part));
                    parts.collect::<Keyed<Vec<_>>>()?.join("-").into()
                }
                Shape::Objects(names) => {
                    let parts = names.iter().map(|name| self.key_of(&value.field(name)));
                    parts.collect::<Keyed<Vec<_>>>()?.join("-").into()
                }
                Shape::Strings | Shape::Set if value.as_number().is_some() => {
                    return Err(KeyProblem::Nameless);
                }
                _ => self.key_of(value)?,
            };
            Ok(Entry {
                key,
                value: value.clone(),
            })
        };
        match (collection.fields(), shape) {
            _ if !collection.is_known() => Err(KeyProblem::Unknown),
            (Some(fields), Shape::Map) => {
                let entry = |(key, value): (&Name, &Value)| Entry {
                    key: key.clone(),
                    value: value.clone(),
                };
                Ok(fields.iter().map(entry).collect())
            }
            _ => distinct(collection.members().map(entry).collect::<Keyed<_>>()?),
        }
    }

    fn key_of(&self, value: &Value) -> Keyed<Name> {
        match value.data() {
            _ if value.is_sensitive() => Err(KeyProblem::Sensitive),
            Data::String(text) if self.secrets.contains(text) => Err(KeyProblem::Sensitive),
            Data::String(text) => Ok(text.clone()),
            Data::Number(number) => Ok(number.to_string().into()),
            Data::Unknown(_) => Err(KeyProblem::Unknown),
            _ => Err(KeyProblem::Nameless),
        }
    }

    fn written(&self, shape: Shape, source: &Expr, entries: Vec<Vec<Entry>>) -> Keys {
        let over = self.code.operand(source);
        let variable = self.free_name(&singular(&over));
        let attribute = |name: &Name| match is_name(name) {
            true => format!("{variable}.{name}"),
            false => format!("{variable}[{}]", Quoted(name)),
        };
        let key = match &shape {
            Shape::Objects(names) if names.len() == 1 => attribute(&names[0]),
            Shape::Objects(names) => {
                let parts = names.iter().map(|it| format!("${{{}}}", attribute(it)));
                format!("\"{}\"", Vec::from_iter(parts).join("-"))
            }
            Shape::Numbers => format!("tostring({variable})"),
            Shape::Tuples => format!("join(\"-\", {variable})"),
            _ => variable.clone(),
        };
        Keys {
            source: source.clone(),
            shape,
            entries,
            variable,
            over,
            key,
        }
    }

    /// With no list, an argument such as `"worker-${count.index}"` is all that names an instance.
    fn numbered(&self, number: &Expr, sizes: &[usize]) -> Result<Keys> {
        let first = &self.group.members[0];
        let named = |expr: &Expr| {
            let entries = |(instance, size): (usize, &usize)| {
                let entry = |index: usize| {
                    let name = self.instances.value(instance, expr, Some(index));
                    name.as_str().filter(|text| !text.contains('\n'))?;
                    let key = self.key_of(&name).ok()?;
                    Some(Entry {
                        key,
                        value: index.into(),
                    })
                };
                distinct((0..*size).map(entry).collect::<Option<_>>()?).ok()
            };
            Option::<Vec<_>>::from_iter(sizes.iter().enumerate().map(entries))
        };
        let is_written = |expr: &&Expr| {
            let reads = self.code.reads([*expr]);
            let is_input =
                |target: &Target| !matches!(target, Target::Resource(_) | Target::ModuleCall(_));
            reads.iter().all(is_input) && !self.code.text(expr.span).contains('\n')
        };
        let mut candidates = code::labelled(&first.block.body);
        candidates.order_by_key(|(label, _)| !label.to_lowercase().ends_with("name"));
        let mut candidates = candidates.into_iter().map(|it| it.1).filter(is_written);
        let (name, entries) = candidates
            .find_map(|expr| Some((expr, named(expr)?)))
            .ok_or_else(|| {
                obstacle(
                    first.count.value.span,
                    "This count is only a number, and no argument gives each instance a name of \
                     its own.",
                )
                .hint(
                    "count suits instances that are all alike. To tell them apart, list their \
                     names and count that list.",
                )
            })?;
        let variable = self.free_name("index");
        let uses = code::descendants([name])
            .into_iter()
            .filter(|expr| matches!(code::reference(expr), Some((Target::Count(_), _))));
        let within = |expr: &Expr| {
            let offset = name.span.start;
            (expr.span.start - offset..expr.span.end - offset, &*variable)
        };
        Ok(Keys {
            shape: Shape::Numbered(name.span),
            source: number.clone(),
            key: splice(self.code.text(name.span), uses.map(within).collect()),
            over: format!("range({})", self.code.text(number.span)),
            entries,
            variable,
        })
    }

    /// A loop variable that hides nothing which the code around it could mean.
    fn free_name(&self, wanted: &str) -> String {
        let blocks = self.code.blocks.iter();
        let mut indexes = Vec::new();
        for expr in code::descendants(blocks.flat_map(|it| code::expressions(&it.body))) {
            if let Some((target, steps)) = code::reference(expr)
                && self.group.position(&target).is_some()
            {
                indexes.extend(code::indexes(steps));
            }
        }
        let name = |expr: &Expr| match &expr.kind {
            ExprKind::Name(name) => Some(name.clone()),
            _ => None,
        };
        let taken = HashSet::from_iter(code::descendants(indexes).into_iter().filter_map(name));
        let is_usable = is_name(wanted) && !RESERVED.contains(&wanted);
        let mut name = String::from(if is_usable { wanted } else { "item" });
        while taken.contains(&*name) {
            name.push('_');
        }
        name
    }
}

fn distinct(entries: Vec<Entry>) -> Keyed<Vec<Entry>> {
    let keys: HashSet<_> = entries.iter().map(|entry| &entry.key).collect();
    match keys.len() == entries.len() {
        true => Ok(entries),
        false => Err(KeyProblem::Repeated),
    }
}

/// The ways to key a collection like this one, best first.
fn shapes(sample: &Value) -> Vec<Shape> {
    let first = sample.members().next().unwrap_or(sample);
    let Some(fields) = first.fields().filter(|_| sample.fields().is_none()) else {
        return match sample.data() {
            Data::Map(_) | Data::Object(_) => vec![Shape::Map],
            _ if first.as_number().is_some() => vec![Shape::Numbers],
            _ if first.items().is_some() => vec![Shape::Tuples],
            Data::Set(_) => vec![Shape::Set],
            _ => vec![Shape::Strings],
        };
    };
    let rank = |(name, value): &(&Name, &Value)| {
        let exact = NAMING.iter().position(|word| ***name == **word);
        let loose = NAMING.iter().any(|word| name.ends_with(word));
        (
            exact.unwrap_or(NAMING.len()),
            !loose,
            value.as_str().is_none(),
        )
    };
    let mut attributes = Vec::from_iter(fields.iter());
    attributes
        .retain(|(_, it)| it.as_str().is_some() || it.as_number().is_some() || !it.is_known());
    attributes.order_by_key(rank);
    attributes.truncate(MOST_ATTRIBUTES);
    let names = Vec::from_iter(attributes.into_iter().map(|(name, _)| name.clone()));
    let mut choices = Vec::from_iter(names.iter().map(|name| vec![name.clone()]));
    for (at, one) in names.iter().enumerate() {
        let others = names[at + 1..].iter();
        choices.extend(others.map(|other| vec![one.clone(), other.clone()]));
    }
    choices.extend((names.len() > 2).then_some(names));
    choices.into_iter().map(Shape::Objects).collect()
}
