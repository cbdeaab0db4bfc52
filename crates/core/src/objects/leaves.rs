//! Flattens a nested value into its scalars, each with its path written as one string.

use crate::collections::SortedMap;
use crate::value::{Data, Path, PathStep, Value};

/// Each known scalar that is not empty, by its dotted path. Secrets are in it, so it is never
/// shown.
pub type Leaves = SortedMap<String, String>;

/// Stands between the steps of a path, since a map's keys may hold dots.
const STEP: char = '\u{1f}';

pub fn attribute(path: &str) -> &str {
    path.split(STEP).next().unwrap_or(path)
}

pub fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split(STEP)
}

/// The path itself, and then each shorter one that leads to it.
pub fn prefixes(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(path.rsplit_once(STEP)?.0))
}

pub fn flat_path(path: &Path) -> String {
    let step = |step: &PathStep| match step {
        PathStep::Attribute(name) | PathStep::Key(name) => name.to_string(),
        PathStep::Index(index) => index.to_string(),
    };
    Vec::from_iter(path.0.iter().map(step)).join(&STEP.to_string())
}

/// The part at a path, or the unknown that hides it. It carries the marks of all that is around it.
pub fn value_at(object: &Value, path: &str) -> Value {
    steps(path).fold(object.clone(), |parent, step| {
        let item = || parent.items()?.get(step.parse::<usize>().ok()?);
        match parent.get(step).or_else(item) {
            Some(member) => member.clone().marked(parent.is_sensitive()),
            None if parent.is_known() => Value::NULL.marked(parent.is_sensitive()),
            None => parent,
        }
    })
}

pub fn scalar(value: &Value) -> Option<String> {
    match value.data() {
        Data::String(text) if !text.is_empty() => Some(text.to_string()),
        Data::Number(number) => Some(number.to_string()),
        Data::Bool(true) => Some("true".into()),
        _ => None,
    }
}

pub fn leaves(object: &Value) -> Leaves {
    fn collect(value: &Value, path: &mut String, found: &mut Vec<(String, String)>) {
        let mut enter = |step: &str, member: &Value| {
            let length = path.len();
            // tags_all repeats tags.
            if !member.is_null() && (length > 0 || step != "tags_all") {
                path.extend((length > 0).then_some(STEP));
                path.push_str(step);
                collect(member, path, found);
                path.truncate(length);
            }
        };
        if let Some(fields) = value.fields() {
            fields.iter().for_each(|(name, field)| enter(name, field));
        } else if let Some(items) = value.items() {
            for (at, item) in items.iter().enumerate() {
                enter(&at.to_string(), item);
            }
        } else if let Some(text) = scalar(value) {
            found.push((path.clone(), text));
        }
    }
    let mut found = Vec::new();
    collect(object, &mut String::new(), &mut found);
    found.into_iter().collect()
}

pub fn without_digits(text: &str) -> String {
    text.replace(|character: char| character.is_ascii_digit(), "")
}
