//! Keeps the secrets that are written out in a file from being quoted in a message.

use crate::collections::HashSet;
use std::ops::Range;

/// What stands in place of a secret's text.
const NOT_SHOWN: &str = "(not shown)";

/// A message has short words in common with any prose, so only longer ones count as a quotation.
const SHORTEST_TELLING_WORD: usize = 8;

/// The place in a file where one secret value is written.
#[derive(Debug)]
pub struct SecretValue {
    pub bytes: Range<usize>,
    /// The parts that give the value away, in order. A reference such as `var.pin` is not one.
    pub literals: Vec<SecretLiteral>,
}

impl SecretValue {
    /// For a text that is all secret.
    pub fn whole(text: &str) -> Self {
        let bytes = 0..text.len();
        Self {
            bytes: bytes.clone(),
            literals: vec![SecretLiteral {
                bytes,
                is_bare: true,
            }],
        }
    }
}

#[derive(Debug)]
pub struct SecretLiteral {
    pub bytes: Range<usize>,
    /// It stands outside quotes, so a message may take it for a name and repeat it.
    pub is_bare: bool,
}

/// The secret values of one file, in order and apart.
#[derive(Debug, Default)]
pub(super) struct Secrets(pub Vec<SecretValue>);

impl Secrets {
    fn values_in(&self, bytes: &Range<usize>) -> &[SecretValue] {
        let first = self.0.partition_point(|it| it.bytes.end <= bytes.start);
        let count = self.0[first..].partition_point(|it| it.bytes.start < bytes.end);
        &self.0[first..first + count]
    }

    fn literals_in(&self, bytes: Range<usize>) -> impl Iterator<Item = &SecretLiteral> {
        self.values_in(&bytes).iter().flat_map(move |value| {
            let all = &value.literals;
            let first = all.partition_point(|it| it.bytes.end <= bytes.start);
            all[first..]
                .iter()
                .take_while(move |it| it.bytes.start < bytes.end)
        })
    }

    pub fn touch(&self, bytes: Range<usize>) -> bool {
        self.literals_in(bytes).next().is_some()
    }

    /// A stretch of the file, with a mask for each run of secret literals.
    pub fn masked(&self, text: &str, bytes: Range<usize>) -> String {
        let (mut masked, mut at) = (String::new(), bytes.start);
        for literal in self.literals_in(bytes.clone()) {
            masked.push_str(text.get(at..literal.bytes.start).unwrap_or_default());
            if !masked.ends_with(NOT_SHOWN) {
                masked.push_str(NOT_SHOWN);
            }
            at = literal.bytes.end;
        }
        masked + text.get(at..bytes.end).unwrap_or_default()
    }

    /// The filter for a message about these lines, if a secret is written on them.
    pub fn filter(&self, text: &str, lines: Range<usize>) -> Option<Filter> {
        let mut filter = Filter::default();
        for literal in self.values_in(&lines).iter().flat_map(|it| &it.literals) {
            let written = text[literal.bytes.clone()].to_lowercase();
            let telling = words(&written)
                .filter(|word| literal.is_bare || word.len() >= SHORTEST_TELLING_WORD);
            filter.words.extend(telling.map(str::to_owned));
            filter.text.extend([&written, "\n"]);
        }
        (!filter.text.is_empty()).then_some(filter)
    }
}

/// Finds the text of secrets in a message. It works on the finished message, so that an error
/// which quotes the source is safe without its author having thought of secrets.
#[derive(Default)]
pub(super) struct Filter {
    /// All the literals, in lower case.
    text: String,
    /// Those of their words that give them away even outside quotes.
    words: HashSet<String>,
}

impl Filter {
    /// The message with a mask for each part in double quotes that repeats a secret. `None` if it
    /// repeats one elsewhere.
    pub fn clean(&self, message: &str) -> Option<String> {
        let cleaned = self.mask_quoted(message);
        let lower_case = cleaned.replace(NOT_SHOWN, " ").to_lowercase();
        let repeats = words(&lower_case).any(|word| self.words.contains(word));
        (!repeats).then_some(cleaned)
    }

    pub fn mask_quoted(&self, message: &str) -> String {
        let (mut cleaned, mut rest) = (String::new(), message);
        while let Some(quoted) = first_quoted(rest) {
            let part = &rest[quoted.clone()];
            // A long text is quoted cut short, so its last word may be only a part of one.
            let repeats = words(&part.to_lowercase()).any(|word| self.text.contains(word));
            cleaned.extend([
                &rest[..quoted.start],
                if repeats { NOT_SHOWN } else { part },
            ]);
            rest = &rest[quoted.end..];
        }
        cleaned + rest
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && !matches!(character, '_' | '-'))
        .filter(|word| word.contains(char::is_alphanumeric))
}

/// The first stretch in double quotes, with them.
fn first_quoted(text: &str) -> Option<Range<usize>> {
    let start = text.find('"')?;
    let mut characters = text[start + 1..].char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            '"' => return Some(start..start + at + 2),
            _ => {}
        }
    }
    None
}
