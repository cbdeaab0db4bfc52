//! What a pattern needs to know of Unicode. regex-lite has no tables of its own.

use icu_properties::props::{GeneralCategory, GeneralCategoryGroup, Script};
use icu_properties::{CodePointMapData, PropertyParser};
use std::ops::RangeInclusive;

/// The general category or the script with this name, or all else, as the ranges of a class.
pub fn ranges(name: &str, is_negated: bool) -> Option<String> {
    if name == "Any" && !is_negated {
        return Some(written(0..=char::MAX.into()));
    }
    if let Some(group) = PropertyParser::<GeneralCategoryGroup>::new().get_strict(name) {
        let runs = CodePointMapData::<GeneralCategory>::new().iter_ranges();
        let runs = runs.filter(|run| group.contains(run.value) != is_negated);
        return Some(runs.map(|run| written(run.range)).collect());
    }
    let script = PropertyParser::<Script>::new().get_strict(name)?;
    let runs = CodePointMapData::<Script>::new().iter_ranges();
    let runs = runs.filter(|run| (run.value == script) != is_negated);
    Some(runs.map(|run| written(run.range)).collect())
}

/// Surrogates are not characters, so a range cannot start or end with one.
fn written(range: RangeInclusive<u32>) -> String {
    let first = char::from_u32(*range.start()).map_or(0xe000, u32::from);
    let last = char::from_u32(*range.end()).map_or(0xd7ff, u32::from);
    if first > last {
        return String::new();
    }
    format!("\\x{{{first:x}}}-\\x{{{last:x}}}")
}

/// The letters outside ASCII that differ from this one only in case.
pub fn other_cases(letter: char) -> impl Iterator<Item = char> {
    let single =
        |mut letters: std::char::ToUppercase| letters.next().filter(|_| letters.len() == 0);
    let upper = single(letter.to_uppercase()).unwrap_or(letter);
    let final_sigma = (upper == 'Σ').then_some('ς');
    upper
        .to_lowercase()
        .take(1)
        .chain([upper])
        .chain(final_sigma)
        .filter(move |other| *other != letter && !other.is_ascii())
}
