//! Finds a key inside a longer text, such as a name that was made from it.

use crate::value::Name;

/// Whether a text holds a key as a word of its own, in any case. `web1` holds `web`, and `webs`
/// does not.
pub fn mentions(text: &str, key: &str) -> bool {
    let (text, key) = (text.to_lowercase(), key.to_lowercase());
    let run_on = |one: Option<char>, other: Option<char>| {
        one.zip(other).is_some_and(|(one, other)| {
            one.is_alphabetic() && other.is_alphabetic() || one.is_numeric() && other.is_numeric()
        })
    };
    text.match_indices(&key).any(|(at, _)| {
        !run_on(text[..at].chars().next_back(), key.chars().next())
            && !run_on(
                key.chars().next_back(),
                text[at + key.len()..].chars().next(),
            )
    })
}

/// What `text` has where `pattern` has `key`: `elm`, if `ash` stands in `prod-ash-0` and the text
/// is `prod-elm-1`. The numbers around it may differ.
pub fn in_place_of(key: &str, pattern: &str, text: &str) -> Option<Name> {
    fn length_of(
        pattern: impl Iterator<Item = char>,
        text: impl Iterator<Item = char>,
    ) -> Option<usize> {
        let (mut pattern, mut text, mut length) = (pattern.peekable(), text.peekable(), 0);
        while let Some(wanted) = pattern.next() {
            let is_like =
                |it: &char| *it == wanted || it.is_ascii_digit() && wanted.is_ascii_digit();
            length += text.next_if(is_like)?.len_utf8();
            while wanted.is_ascii_digit() && pattern.next_if(char::is_ascii_digit).is_some() {}
            while wanted.is_ascii_digit() && text.next_if(char::is_ascii_digit).is_some() {
                length += 1;
            }
        }
        Some(length)
    }
    let at = pattern
        .to_ascii_lowercase()
        .rfind(&key.to_ascii_lowercase())?;
    let (before, written, after) = (
        &pattern[..at],
        &pattern[at..at + key.len()],
        &pattern[at + key.len()..],
    );
    let start = length_of(before.chars(), text.chars())?;
    let end = text.len() - length_of(after.chars().rev(), text.chars().rev())?;
    let found = text.get(start..end).filter(|found| !found.is_empty())?;
    Some(match written == key {
        true => found.into(),
        false => found.to_ascii_lowercase().into(),
    })
}
