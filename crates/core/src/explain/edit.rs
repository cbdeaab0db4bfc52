//! Names the edit: what differs, behind one argument, from the configuration that was last applied.

use super::trace::{Origin, Trace};
use super::words::{self, code, list, sentence};
use crate::collections::HashSet;
use crate::report::Sentence;
use crate::value::{Fields, Value, fingerprint};

const MOST_EDITS: usize = 2;

pub fn between(then: &Trace, now: &Trace, is_showable: &dyn Fn(&Value) -> bool) -> Vec<Sentence> {
    let edit = |origin: &Origin| {
        let earlier = then
            .origins
            .iter()
            .find(|earlier| earlier.name == origin.name)?;
        let subject = subject(&origin.name);
        let text = match (&earlier.value, &origin.value) {
            _ if origin.source.is_some() && origin.source == earlier.source => return None,
            (Some(old), Some(new)) if old == new => return None,
            (Some(old), Some(new)) if is_showable(old) && is_showable(new) => {
                difference(&subject, old, new)
            }
            _ => format!("You changed {subject}."),
        };
        Some(sentence(text, Some(origin.place.clone())))
    };
    now.origins
        .iter()
        .filter_map(edit)
        .take(MOST_EDITS)
        .collect()
}

/// An origin's name may be `owner: argument`.
pub fn subject(name: &str) -> String {
    match name.split_once(": ") {
        Some((owner, argument)) => format!("the {} of {}", code(argument), code(owner)),
        None => code(name),
    }
}

fn difference(subject: &str, old: &Value, new: &Value) -> String {
    if let Some((old, new)) = old.fields().zip(new.fields()) {
        let only_in = |one: &Fields, other: &Fields| -> Vec<Value> {
            one.keys()
                .filter(|key| !other.contains_key(key))
                .map(|key| key.clone().into())
                .collect()
        };
        let edited: Vec<_> = old
            .iter()
            .filter_map(|(key, was)| Some((key, was, new.get(key).filter(|is| *is != was)?)))
            .collect();
        return match (
            membership(subject, &only_in(old, new), &only_in(new, old)),
            &edited[..],
        ) {
            (Some(text), _) => text,
            (None, [(key, was, is)]) => difference(&format!("{} in {subject}", code(key)), was, is),
            (None, _) => format!("You changed {subject}."),
        };
    }
    let Some((old, new)) = old.items().zip(new.items()) else {
        return format!(
            "You changed {subject} from {} to {}.",
            words::value(old),
            words::value(new)
        );
    };
    let edited: Vec<_> = old
        .iter()
        .zip(new)
        .enumerate()
        .filter(|(_, (was, is))| was != is)
        .collect();
    if let ([(at, (was, is))], true) = (&edited[..], old.len() == new.len()) {
        return difference(&format!("position {at} of {subject}"), was, is);
    }
    let only_in = |one: &[Value], other: &[Value]| -> Vec<Value> {
        let others: HashSet<String> = other.iter().map(fingerprint).collect();
        let missing = one
            .iter()
            .filter(|member| !others.contains(&fingerprint(member)));
        missing.map(outline).collect()
    };
    membership(subject, &only_in(old, new), &only_in(new, old)).unwrap_or_else(|| {
        match new.len().cmp(&old.len()) {
            std::cmp::Ordering::Less => format!("You shortened {subject}."),
            std::cmp::Ordering::Equal => format!("You changed the order of {subject}."),
            std::cmp::Ordering::Greater => format!("You lengthened {subject}."),
        }
    })
}

/// An entry by its name, if it has one.
fn outline(entry: &Value) -> Value {
    entry.get("name").unwrap_or(entry).clone()
}

fn membership(subject: &str, removed: &[Value], added: &[Value]) -> Option<String> {
    let all = |values: &[Value]| list(values.iter().map(words::value));
    Some(match (removed, added) {
        ([], []) => return None,
        (_, []) => format!("You removed {} from {subject}.", all(removed)),
        ([], _) => format!("You added {} to {subject}.", all(added)),
        _ => format!(
            "You removed {} from {subject}, and added {}.",
            all(removed),
            all(added)
        ),
    })
}
