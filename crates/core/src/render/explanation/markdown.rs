//! Lays out an explanation as Markdown, for a pull request.

use super::Explainer;
use super::verdict::headline;
use super::words::{code, sentence};
use crate::render;
use crate::report::{Assumption, Role, Sentence};

/// For each section. A comment on a pull request holds about 65,000 characters.
const MOST_ROWS: usize = 25;

const SECTIONS: [(Role, &str); 4] = [
    (Role::Collateral, "Collateral"),
    (Role::Unexplained, "Unexplained"),
    (Role::Consequence, "Consequences"),
    (Role::Intended, "Intended"),
];

impl Explainer<'_> {
    pub fn markdown(&self) -> String {
        let (analysis, verdict) = (&self.analysis, self.verdict());
        let mut paragraphs = vec![
            format!("### {}", inline(&headline(&analysis.assessment()))),
            format!("`{}`", render::summary(analysis.evidence.changes)),
        ];
        let warning = |it: &Sentence| format!("**Warning.** {}", inline(it));
        paragraphs.extend(verdict.warnings.iter().map(warning));
        paragraphs.extend(verdict.notes.iter().map(inline));
        if !verdict.assumptions.is_empty() {
            let item =
                |it: &Assumption| format!("- {} {}", inline(&it.summary), inline(&it.remedy));
            let items = verdict.assumptions.iter().take(MOST_ROWS).map(item);
            paragraphs.push(format!("#### Assumptions ({})", verdict.assumptions.len()));
            paragraphs.push(Vec::from_iter(items).join("\n"));
        }
        for (role, title) in SECTIONS {
            let has_role = |row: &usize| analysis.role(analysis.rows[*row]) == role;
            let rows = Vec::from_iter((0..analysis.rows.len()).filter(has_role));
            let mut items = Vec::from_iter(rows.iter().take(MOST_ROWS).map(|row| self.item(*row)));
            if rows.len() > MOST_ROWS {
                items.push(format!("- And {} more.", rows.len() - MOST_ROWS));
            }
            if !rows.is_empty() {
                paragraphs.extend([format!("#### {title} ({})", rows.len()), items.join("\n")]);
            }
        }
        paragraphs.push(self.advice());
        paragraphs.join("\n\n") + "\n"
    }

    fn item(&self, row: usize) -> String {
        let id = self.analysis.rows[row];
        let with_spans = |text: String| inline(&sentence(text, None));
        let mut item = with_spans(format!("- {} {}", self.address(id), self.outcome(id)));
        for (step, number) in self.why(row).iter().zip(1..) {
            item += &format!("\n  {number}. {}", inline(step));
            if let Some(place) = &step.place {
                let place = code(format!("{}:{}", place.file, place.line));
                item += &with_spans(format!(" ({place})"));
            }
        }
        item
    }
}

fn inline(sentence: &Sentence) -> String {
    let piece = |(text, is_code): (&str, bool)| match is_code {
        true => code_span(text),
        false => text.to_owned(),
    };
    sentence.pieces().into_iter().map(piece).collect()
}

/// Nothing inside a span is markup, and only a run of backticks as long as its own can end it.
fn code_span(text: &str) -> String {
    let runs = text.split(|character| character != '`');
    let longest = runs.map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}
