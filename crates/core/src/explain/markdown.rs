//! An explanation for a pull request.

use super::Analysis;
use super::words::{code, sentence};
use crate::render;
use crate::report::{Assumption, Role, Sentence};

/// A comment on a pull request holds about 65,000 characters.
const MOST_ROWS: usize = 25;

const SECTIONS: [(Role, &str); 4] = [
    (Role::Collateral, "Collateral"),
    (Role::Unexplained, "Unexplained"),
    (Role::Consequence, "Consequences"),
    (Role::Intended, "Intended"),
];

impl Analysis<'_> {
    pub fn markdown(&self) -> String {
        let verdict = self.verdict();
        let mut paragraphs = vec![
            format!("### {}", inline(&self.headline())),
            format!("`{}`", render::summary(self.evidence.changes)),
        ];
        paragraphs.extend(
            verdict
                .warnings
                .iter()
                .map(|warning| format!("**Warning.** {}", inline(warning))),
        );
        paragraphs.extend(verdict.notes.iter().map(inline));
        if !verdict.assumptions.is_empty() {
            let item =
                |it: &Assumption| format!("- {} {}", inline(&it.summary), inline(&it.remedy));
            let items = verdict.assumptions.iter().take(MOST_ROWS).map(item);
            paragraphs.push(format!("#### Assumptions ({})", verdict.assumptions.len()));
            paragraphs.push(Vec::from_iter(items).join("\n"));
        }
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
