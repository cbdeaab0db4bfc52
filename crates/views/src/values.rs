//! Makes long values easy to read and to compare.

use serde_json::Value;

/// An HCL expression with the same meaning, in which a string of JSON is laid out over lines.
pub fn readable(expression: &str) -> String {
    let document = serde_json::from_str::<String>(expression)
        .and_then(|text| serde_json::from_str::<Value>(&text));
    match document {
        Ok(document @ Value::Object(_)) => format!("jsonencode({document:#})"),
        _ => expression.to_owned(),
    }
}

/// What stands for lines that are left out.
const GAP: &str = "…";

/// The lines of a value around where it differs from `all` the values being compared, and for each
/// whether one of those lacks it. Values that agree, or have one line, are given whole.
pub fn differing_lines<'a>(value: &'a str, all: &[&str]) -> Vec<(&'a str, bool)> {
    let lines: Vec<&str> = value.lines().collect();
    if lines.len() == 1 || all.iter().all(|other| *other == value) {
        return lines.into_iter().map(|line| (line, false)).collect();
    }
    let shared = |count: &dyn Fn(&str) -> usize| all.iter().map(|it| count(it)).min().unwrap_or(0);
    let head = shared(&|other| agreeing(value.lines(), other.lines()));
    let tail = shared(&|other| agreeing(value.lines().rev(), other.lines().rev()));
    // One line of context is kept at each end.
    let start = head.saturating_sub(1);
    let end = (lines.len() + 1 - tail).clamp(start, lines.len());
    let differs = |line: &str| {
        all.iter()
            .any(|it| !it.lines().any(|other| same(line, other)))
    };
    let gap = |is_there: bool| is_there.then_some((GAP, false));
    let kept = lines[start..end]
        .iter()
        .map(|line| (line.trim_start(), differs(line)));
    gap(start > 0)
        .into_iter()
        .chain(kept)
        .chain(gap(end < lines.len()))
        .collect()
}

fn agreeing<'a>(one: impl Iterator<Item = &'a str>, other: impl Iterator<Item = &'a str>) -> usize {
    one.zip(other)
        .take_while(|(one, other)| same(one, other))
        .count()
}

fn same(line: &str, other: &str) -> bool {
    line.trim_end_matches(',') == other.trim_end_matches(',')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_json_documents_are_laid_out() {
        assert_eq!(
            readable(r#""{\"b\":1,\"a\":\"$${x}\"}""#),
            "jsonencode({\n  \"a\": \"$${x}\",\n  \"b\": 1\n})"
        );
        for expression in [r#""12""#, r#""{ not json""#, "{ a = 1 }"] {
            assert_eq!(readable(expression), expression);
        }
    }

    #[test]
    fn long_values_are_cut_down_to_where_they_differ() {
        let all = ["{\n  [\n  a\n  ]\n}", "{\n  [\n  a,\n  b\n  ]\n}"];
        let shown = all.map(|value| {
            let lines = differing_lines(value, &all).into_iter();
            let lines = lines.map(|(line, tells)| {
                if tells {
                    format!("*{line}")
                } else {
                    line.into()
                }
            });
            lines.collect::<Vec<_>>().join(" ")
        });
        assert_eq!(shown, ["… a ] …", "… a, *b ] …"]);
    }

    #[test]
    fn values_that_agree_are_given_whole() {
        assert_eq!(
            differing_lines("a\n b", &["a\n b"]),
            [("a", false), (" b", false)]
        );
    }
}
