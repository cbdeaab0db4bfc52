//! What the recorded plans do not cover: rows, and `state show`.

use crate::{Catalog, Engine, PlanOptions, Row, World};
use std::collections::BTreeMap;

struct NoProviders;

impl Catalog for NoProviders {
    fn facts(&self, _: &str, _: &str) -> Option<String> {
        None
    }

    fn type_names(&self, _: &str, _: &str) -> Vec<String> {
        Vec::new()
    }
}

fn files(arguments: &str) -> BTreeMap<String, String> {
    let text = format!("resource \"terraform_data\" \"web\" {{\n{arguments}\n}}\n");
    [("main.tf".to_owned(), text)].into()
}

fn applied(arguments: &str) -> World {
    let engine = Engine::new(NoProviders);
    engine
        .apply(
            &files(arguments),
            &World::default(),
            &PlanOptions::default(),
        )
        .unwrap()
        .world
}

fn rows(before: &str, after: &str) -> Vec<Row> {
    let engine = Engine::new(NoProviders);
    engine
        .plan(&files(after), &applied(before), &PlanOptions::default())
        .unwrap()
        .rows()
}

fn changed(row: &Row) -> Vec<String> {
    let line = |one: &crate::ChangedAttribute| {
        let forces = if one.forces_replacement { "!" } else { "" };
        format!("{}{forces}: {} -> {}", one.attribute, one.before, one.after)
    };
    row.changed.iter().map(line).collect()
}

#[test]
fn a_shift_shows_the_object_that_exists_beside_the_one_wanted() {
    let rows = rows(
        "count = 2\ntriggers_replace = [\"alpha\", \"beta\"][count.index]",
        "count = 1\ntriggers_replace = \"beta\"",
    );
    assert_eq!(
        (rows[0].exists.as_deref(), rows[0].wanted.as_deref()),
        (Some("alpha"), Some("beta"))
    );
    assert_eq!(
        changed(&rows[0]),
        [r#"triggers_replace!: "alpha" -> "beta""#]
    );
    assert_eq!(
        rows[0].reason.as_deref(),
        Some("triggers_replace cannot change in place.")
    );
    assert_eq!(
        rows[1].reason.as_deref(),
        Some("count is now 1, so there is no [1].")
    );
}

#[test]
fn an_argument_that_is_taken_away_is_listed_and_stays_masked() {
    let rows = rows("input = { key = sensitive(\"secret\") }", "");
    assert_eq!(
        changed(&rows[0]),
        ["input: { key = (sensitive value) } -> null"]
    );
    assert_eq!(rows[0].exists, None);
}

#[test]
fn state_show_has_no_column_for_symbols() {
    let arguments = r#"triggers_replace = { a = [1], b = sensitive("x"), c = "a\nb", d = "[2]" }"#;
    let line = "state show terraform_data.web";
    let shown = Engine::new(NoProviders).run(&files(arguments), &applied(arguments), line);
    let shown = shown.unwrap().output;
    let lines: Vec<&str> = shown
        .lines()
        .filter(|line| !line.starts_with("    id "))
        .collect();
    let expected = r#"# terraform_data.web:
resource "terraform_data" "web" {
    triggers_replace = {
        a = [
            1,
        ]
        b = (sensitive value)
        c = <<-EOT
            a
            b
        EOT
        d = jsonencode(
            [
                2,
            ]
        )
    }
}"#;
    assert_eq!(lines.join("\n"), expected);
}
