//! An explanation for a pull request.

use super::Analysis;
use super::words::{code, sentence};
use crate::identity::{Fate, Match};
use crate::render;
use crate::report::{Role, Sentence};

/// A comment on a pull request holds about 65,000 characters.
const MOST_ROWS: usize = 25;

const SECTIONS: [(Role, &str); 3] = [
    (Role::Collateral, "Collateral"),
    (Role::Consequence, "Consequences"),
    (Role::Intended, "Intended"),
];

impl Analysis<'_> {
    pub fn markdown(&self) -> String {
        let verdict = self.verdict();
        let mut paragraphs = vec![
            format!("### {}", verdict.headline),
            format!("`{}`", render::summary(self.evidence.changes)),
        ];
        paragraphs.extend(
            verdict
                .warnings
                .iter()
                .map(|warning| format!("**Warning.** {}", inline(warning))),
        );
        paragraphs.extend(verdict.notes.iter().map(inline));
        for (role, title) in SECTIONS {
            let rows: Vec<usize> = (0..self.rows.len())
                .filter(|row| self.blame.roles[self.rows[*row]] == role)
                .collect();
            if !rows.is_empty() {
                let mut items: Vec<String> = rows
                    .iter()
                    .take(MOST_ROWS)
                    .map(|row| self.item(*row))
                    .collect();
                items.extend(
                    (rows.len() > MOST_ROWS)
                        .then(|| format!("- And {} more.", rows.len() - MOST_ROWS)),
                );
                paragraphs.extend([format!("#### {title} ({})", rows.len()), items.join("\n")]);
            }
        }
        paragraphs.push(self.advice());
        paragraphs.join("\n\n") + "\n"
    }

    fn item(&self, row: usize) -> String {
        let id = self.rows[row];
        let title = sentence(format!("{} {}", self.address(id), self.outcome(id)), None);
        let step = |(at, step): (usize, &Sentence)| {
            let place = step.place.as_ref().map(|place| {
                sentence(
                    format!(" ({})", code(format!("{}:{}", place.file, place.line))),
                    None,
                )
            });
            format!(
                "\n  {}. {}{}",
                at + 1,
                inline(step),
                place.as_ref().map(inline).unwrap_or_default()
            )
        };
        format!(
            "- {}{}",
            inline(&title),
            self.why(row)
                .iter()
                .enumerate()
                .map(step)
                .collect::<String>()
        )
    }

    /// What to do about the collateral, if there is any.
    pub fn advice(&self) -> String {
        let (mut shifted, mut renamed, mut placed) = (false, false, false);
        for id in self
            .rows
            .iter()
            .filter(|id| self.blame.roles[**id] == Role::Collateral)
        {
            match self.evidence.pairing.fates[*id] {
                Fate::Wanted(_, Match::Shifted) => shifted = true,
                Fate::Wanted(..) => renamed = true,
                _ => placed |= matches!(self.blame.links[*id], Some(super::Link::Position { .. })),
            }
        }
        let advice = [
            (
                shifted,
                "To stop the shift, first key the instances by name, with for_each and a moved \
                 block for each, and then make this edit.",
            ),
            (
                renamed,
                "A moved block from each old address to its new one keeps those objects.",
            ),
            (
                placed,
                "To keep each object in its place, look its value up by name and not by position.",
            ),
            (
                true,
                "Before you apply anything, confirm this with a real terraform plan.",
            ),
        ];
        advice
            .iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, text)| *text)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

fn inline(sentence: &Sentence) -> String {
    let piece = |(text, is_code): (&str, bool)| {
        if is_code {
            code_span(text)
        } else {
            text.to_owned()
        }
    };
    sentence.pieces().into_iter().map(piece).collect()
}

/// Nothing inside a span is markup, and only a run of backticks as long as its own can end it.
fn code_span(text: &str) -> String {
    let longest = text
        .split(|character| character != '`')
        .map(str::len)
        .max()
        .unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}
