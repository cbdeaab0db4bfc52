//! Finds a state, a plan or `terraform output -json` anywhere in a text: under a log line, cut
//! short, or pasted into a configuration. They hold secrets, so they are never saved or shared.

use std::borrow::Cow;
use std::ops::Range;

/// JSON that has every key of one of these groups was written by Terraform.
const TERRAFORM_KEYS: [&[&str]; 12] = [
    &["serial", "lineage"],
    &["serial", "terraform_version"],
    &["version", "serial", "resources"],
    &["version", "serial", "outputs"],
    &["mode", "instances", "attributes"],
    &["schema_version", "attributes"],
    &["sensitive_attributes"],
    &["format_version", "terraform_version"],
    &["resource_changes"],
    &["planned_values"],
    &["root_module", "resources"],
    &["@level", "@message"],
];

const SIGNS: [&str; 6] = ["+ ", "- ", "~ ", "-/+ ", "+/- ", "<= "];

pub fn is_in(text: &str) -> bool {
    matches!(cut_from(text), Cow::Owned(_))
}

/// The text without what Terraform wrote. What the reader typed around that stays.
pub fn cut_from(text: &str) -> Cow<'_, str> {
    let mut rest = Cow::Borrowed(text);
    if has_terraform_keys(text) {
        let cut = without(
            text,
            json_objects(text).filter(|it| has_terraform_keys(&text[it.clone()])),
        );
        if has_stray_end(&cut) && (cut.len() != text.len() || has_terraform_keys(&cut)) {
            // Its start is missing, so it may reach as far as any line with a key in it.
            rest = Cow::Owned(without(&cut, lines_with_keys(&cut).into_iter()));
        } else if cut.len() != text.len() {
            rest = Cow::Owned(cut);
        }
    }
    match printed_plans(&rest) {
        plans if plans.is_empty() => rest,
        plans => Cow::Owned(without(&rest, plans.into_iter())),
    }
}

fn without(text: &str, stretches: impl Iterator<Item = Range<usize>>) -> String {
    let (mut kept, mut start) = (String::new(), 0);
    for stretch in stretches {
        kept.push_str(&text[start..stretch.start]);
        start = stretch.end;
    }
    kept + &text[start..]
}

fn has_stray_end(text: &str) -> bool {
    text.matches(['}', ']']).count() > text.matches(['{', '[']).count()
}

fn lines_with_keys(text: &str) -> Option<Range<usize>> {
    let (first, last) = (text.find("\":")?, text.rfind("\":")?);
    let start = text[..first].rfind('\n').map_or(0, |newline| newline + 1);
    Some(
        start
            ..text[last..]
                .find('\n')
                .map_or(text.len(), |length| last + length),
    )
}

fn has_terraform_keys(text: &str) -> bool {
    if !text.contains("\":") && !text.contains("\" :") {
        return false;
    }
    let has = |key: &&str| {
        text.match_indices(key).any(|(start, _)| {
            // A log may hold JSON inside a string, with its quotes escaped.
            let after = text[start + key.len()..].trim_start_matches('\\');
            let after = after.strip_prefix('"').map(str::trim_start);
            text[..start].ends_with('"') && after.is_some_and(|it| it.starts_with(':'))
        })
    };
    let is_outputs = ["sensitive", "type", "value"].iter().all(has) && {
        let tight: String = text.split_whitespace().collect();
        let types = ["\"string\"", "\"number\"", "\"bool\"", "["];
        // A .tf.json file can have these keys too, but never one right after the other.
        match ["variable", "output"].iter().any(has) {
            true => tight.contains(r#""type":"string","value":"#),
            false => types
                .iter()
                .any(|it| tight.contains(&format!("\"type\":{it}"))),
        }
    };
    is_outputs || TERRAFORM_KEYS.iter().any(|keys| keys.iter().all(has))
}

/// The outermost objects that start with a quoted key. One that never ends reaches to the end.
fn json_objects(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut position = 0;
    std::iter::from_fn(move || {
        let start = loop {
            position += text[position..].find('{')? + 1;
            if text[position..].trim_start().starts_with(['"', '\\']) {
                break position - 1;
            }
        };
        position = start + length_of_object(&text[start..]);
        Some(start..position)
    })
}

fn length_of_object(text: &str) -> usize {
    let (mut depth, mut is_in_string) = (0, false);
    let mut bytes = text.bytes().enumerate();
    while let Some((position, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_in_string = !is_in_string,
            b'{' if !is_in_string => depth += 1,
            b'}' if !is_in_string && depth == 1 => return position + 1,
            b'}' if !is_in_string => depth -= 1,
            _ => {}
        }
    }
    text.len()
}

/// Each runs from a line that starts a change to the last of the indented lines that follow.
fn printed_plans(text: &str) -> Vec<Range<usize>> {
    let starts_a_change = |line: &str| {
        let unsigned = SIGNS.iter().find_map(|sign| line.strip_prefix(sign));
        line == "Changes to Outputs:"
            || unsigned.is_some_and(|it| it.starts_with("resource \"") || it.starts_with("data \""))
    };
    let (mut plans, mut is_inside, mut start) = (Vec::<Range<usize>>::new(), false, 0);
    for line in text.split_inclusive('\n') {
        let end = start + line.len();
        match plans.last_mut() {
            Some(plan) if is_inside && line.starts_with([' ', '\r', '\n']) => plan.end = end,
            _ => {
                is_inside = starts_a_change(line.trim());
                plans.extend(is_inside.then_some(start..end));
            }
        }
        start = end;
    }
    plans
}

#[cfg(test)]
mod tests {
    use super::*;

    const CASE: &str = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../tests/recorded/service/count-remove-second-of-five"
    );
    const OUTPUTS: &str = r#"{"key": {"sensitive": true, "type": "string", "value": "ami-}"}}"#;
    const TYPED: &str = "locals {\n  tags = { \"Name\": \"web\" }\n}\n";

    fn recorded(name: &str) -> String {
        std::fs::read_to_string(format!("{CASE}/{name}")).unwrap()
    }

    #[test]
    fn what_terraform_wrote_is_cut_out_and_the_text_around_it_stays() {
        let [state, plan, printed] = ["before.tfstate", "plan.json", "plan.txt"].map(recorded);
        for written in [&state, &plan, &printed, OUTPUTS] {
            assert!(written.contains("ami-"));
            let text = format!("{TYPED}[command] terraform\n{written}\n{TYPED}");
            let kept = cut_from(&text);
            assert!(!kept.contains("ami-"), "{kept}");
            assert!(kept.starts_with(TYPED) && kept.ends_with(TYPED), "{kept}");
        }
    }

    #[test]
    fn a_part_of_a_state_is_cut_out_too() {
        let state = recorded("before.tfstate");
        let escaped = serde_json::to_string(&state).unwrap();
        let half = state.len() / 2;
        for part in [&state[..half], &state[half..], &state[1..], &escaped] {
            assert!(part.contains("ami-") && !cut_from(part).contains("ami-"));
        }
    }

    #[test]
    fn a_configuration_is_left_alone() {
        for text in [
            TYPED,
            r#"{"variable": {"a": {"sensitive": true, "type": "string"}},
                "output": {"b": {"value": 1}}}"#,
            r#"{"terraform_version": "1.9", "resources": []}"#,
            "# + resource \"a\" \"b\" {\n# Plan: 1 to add, 0 to change, 0 to destroy.\n",
            r#"{"parameters": [{"type": "String", "value": "a", "sensitive": true}]}"#,
            r#"a = <<X\n{"mode": 1, "instances": 2}\nX\nb = <<X\n{"attributes": 3}\nX"#,
            "serial = 1\nlineage = \"a\"\n",
        ] {
            assert!(!is_in(text), "{text}");
        }
    }
}
