//! Holds the console to what real Terraform printed for each recorded expression.

#![expect(clippy::disallowed_methods, reason = "The recordings are files.")]

use planlab_core::{Catalog, Engine, Message, PlanOptions, World};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

type Files = BTreeMap<String, String>;

struct NoProviders;

impl Catalog for NoProviders {
    fn facts(&self, _: &str, _: &str) -> Option<String> {
        None
    }

    fn type_names(&self, _: &str, _: &str) -> Vec<String> {
        Vec::new()
    }
}

fn evaluate(files: &Files, expression: &str) -> Result<String, Box<Message>> {
    Engine::new(NoProviders)
        .evaluate(
            files,
            &World::default(),
            &PlanOptions::default(),
            expression,
        )
        .map_err(|mut errors| Box::new(errors.remove(0)))
}

#[derive(Deserialize)]
struct Row {
    expr: String,
    printed: Option<String>,
    error: Option<String>,
}

/// Terraform picks between these two by accidents of each function's code.
const CALL_FAILED: [&str; 2] = ["Error in function call", "Invalid function argument"];

/// Any refusal will do for these, since they come from another parser.
const SYNTAX_ERRORS: [&str; 2] = ["Unclosed template", "Unterminated template"];

impl Row {
    fn agrees_with(&self, ours: &Result<String, Box<Message>>) -> bool {
        match (ours, &self.printed, self.error.as_deref()) {
            (Ok(ours), Some(printed), _) => ours.trim() == printed.trim(),
            (Err(ours), _, Some(summary)) => {
                ours.summary == summary
                    || CALL_FAILED.contains(&summary) && CALL_FAILED.contains(&&*ours.summary)
                    || SYNTAX_ERRORS.iter().any(|start| summary.starts_with(start))
            }
            _ => false,
        }
    }
}

fn recorded(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../tests/recorded")
        .join(path)
}

fn read_folder(folder: &Path, prefix: &str, files: &mut Files) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            read_folder(&entry.path(), &format!("{name}/"), files);
        } else if !name.ends_with(".jsonl") {
            files.insert(name, fs::read_to_string(entry.path()).unwrap());
        }
    }
}

/// The expressions that differ must be exactly the known ones.
fn check_table(table: &str, files: &Files, known_differences: &[&str]) {
    let text = fs::read_to_string(recorded(table)).unwrap();
    let rows: Vec<Row> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let mut report = String::new();
    for row in &rows {
        let ours = evaluate(files, &row.expr);
        if row.agrees_with(&ours) == known_differences.contains(&&*row.expr) {
            let theirs = row.printed.clone().or(row
                .error
                .as_ref()
                .map(|summary| format!("Error: {summary}")));
            let ours =
                ours.unwrap_or_else(|error| format!("Error: {} ({})", error.summary, error.detail));
            report += &format!(
                "\n> {}\nTerraform: {}\n  planlab: {ours}\n",
                row.expr,
                theirs.unwrap()
            );
        }
    }
    assert!(
        report.is_empty(),
        "these differ, or are listed as known differences and agree:\n{report}"
    );
    assert!(
        known_differences
            .iter()
            .all(|known| rows.iter().any(|row| row.expr == *known))
    );
}

#[test]
fn plain_expressions_print_what_terraform_prints() {
    let known_differences = [
        // Terraform gives a block outside the prefix, and planlab refuses.
        r#"cidrsubnet("10.0.0.0/16", 8, -1)"#,
    ];
    check_table("expressions.jsonl", &Files::new(), &known_differences);
}

#[test]
fn expressions_on_unknowns_secrets_and_files_print_what_terraform_prints() {
    let mut files = Files::new();
    read_folder(&recorded("console"), "", &mut files);
    let listed = fs::read_to_string(recorded("console/differences.txt")).unwrap();
    let known: Vec<&str> = listed
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .collect();
    check_table("console/expressions.jsonl", &files, &known);
}

#[test]
fn ephemeral_values_print_what_terraform_prints() {
    let mut files = Files::new();
    read_folder(&recorded("secrets/console"), "", &mut files);
    check_table("secrets/console/expressions.jsonl", &files, &[]);
}

#[test]
fn try_does_not_hide_what_only_planlab_cannot_do() {
    for expression in [
        r#"textencodebase64("a", "GBK")"#,
        r#"yamldecode("a: [\n1,\n2\n]")"#,
        r#"yamldecode("a: \"x\ny\"")"#,
        r#"rsadecrypt("", "-----BEGIN OPENSSH PRIVATE KEY-----")"#,
        r#"provider::azurerm::normalise_resource_id("a")"#,
    ] {
        evaluate(&Files::new(), &format!("try({expression}, 1)")).expect_err(expression);
    }
}

#[test]
fn base64gzip_unpacks_to_its_text() {
    use base64::Engine as _;
    let mut random = fastrand::Rng::with_seed(1);
    for length in [1, 5, 300, 20_000, 70_000] {
        let last = random.char('b'..='z');
        let text: String = (0..length).map(|_| random.char('a'..=last)).collect();
        let printed = evaluate(&Files::new(), &format!("base64gzip(\"{text}\")")).unwrap();
        let packed = base64::prelude::BASE64_STANDARD.decode(printed.trim().trim_matches('"'));
        let unpacked = miniz_oxide::inflate::decompress_to_vec(&packed.unwrap()[10..]);
        assert_eq!(unpacked.unwrap(), text.as_bytes());
    }
}

/// Binds `x` to `first`, and then to `next` again and again.
fn repeated(first: &str, next: &str, times: usize) -> String {
    let inner = (0..times).fold("x".to_owned(), |inner, _| {
        format!("[for x in [{next}] : {inner}][0]")
    });
    format!("[for x in [{first}] : {inner}]")
}

#[test]
fn runaway_expressions_are_refused_by_the_name_of_their_limit() {
    let cases = [
        (
            "setproduct(range(1000), range(1000), range(1000))",
            "Value too large",
        ),
        (r#"format("%999999999d", 1)"#, "Value too large"),
        (r#"format("%.999999999f", 1)"#, "Value too large"),
        (r#"indent(1e12, "a\nb")"#, "Value too large"),
        (
            r#"replace(format("%99999s", 1), " ", format("%99999s", 1))"#,
            "Value too large",
        ),
        (&repeated("1", "[x, x, x, x]", 20), "Value too large"),
        (
            &repeated(r#""ab""#, r#""${x}${x}${x}${x}""#, 20),
            "Value too large",
        ),
        (
            &repeated("1", "[[[[[[[[[[x]]]]]]]]]]", 11),
            "Value nested too deeply",
        ),
        (
            &repeated("1", "true ? null : [[[[[[[[[[x]]]]]]]]]]", 11),
            "Value nested too deeply",
        ),
        ("1e900 * 1e900", "Number too large"),
        (
            r#"[for s in [format("%999999d", 1)] : [for i in range(1000) : s == s]]"#,
            "Evaluation takes too long",
        ),
    ];
    for (expression, summary) in cases {
        for expression in [expression, &format!("try({expression}, 1)")] {
            let error = evaluate(&Files::new(), expression).expect_err(expression);
            assert_eq!(error.summary, summary, "{expression}");
            assert!(error.detail.starts_with("planlab "), "{}", error.detail);
        }
    }
}

/// Anything quadratic would take a hundred million steps here, which is past the budget.
#[test]
fn ten_thousand_elements_can_each_read_the_whole_collection() {
    let main = r#"locals {
        names   = flatten([for a in range(100) : [for b in range(100) : "web-${a}-${b}"]])
        servers = { for name in local.names : name => { id = name } }
    }"#;
    let files = Files::from([("main.tf".to_owned(), main.to_owned())]);
    let each = r#"[
        keys(local.servers)[i],
        element(values(local.servers)[*].id, i),
        lookup(local.servers, name, null),
        try(local.servers["no-${name}"], null),
        length(true ? local.names : []),
        length(toset(local.names)),
        length(coalescelist(local.names, [name])),
        slice(local.names, i, i + 1),
    ]"#;
    let printed = evaluate(
        &files,
        &format!("length([for i, name in local.names : {each}])"),
    );
    assert_eq!(printed.unwrap().trim(), "10000");
}

#[test]
fn errors_do_not_give_secrets_away() {
    for expression in [
        "{ a = 1 }[S]",
        "tonumber(S)",
        "parseint(S, 10)",
        "lookup({ a = 1 }, S)",
        "{ for x in [S, S] : x => 1 }",
        "[for x in sensitive([nonsensitive(S)]) : cidrhost(x, 1)]",
        "sensitive({ (nonsensitive(S)) = 1 }).swordfisk",
        "convert({ (S) = [] }, map(string))",
        "timeadd(S, S)",
        "file(S)",
        r#"yamldecode("*${S}")"#,
        r#"[for t in [join("", ["$", "{", S, "}"])] : templatestring(t, {})]"#,
    ] {
        let expression = expression.replace('S', r#"sensitive("swordfish")"#);
        let error = evaluate(&Files::new(), &expression).expect_err(&expression);
        let words = format!("{} {:?}", error.detail, error.hint);
        assert!(!words.contains("swordfish"), "{expression}: {words}");
    }
}

#[test]
fn errors_suggest_what_to_try() {
    for (expression, hint) in [
        (r#"lenght([])"#, "Did you mean length?"),
        (r#"{ name = 1 }.nmae"#, "Did you mean name?"),
        (r#"toset(["a"])[0]"#, "tolist"),
        (r#"[{ id = 1 }].id"#, "[*].id"),
        (r#"merge([{}])"#, "merge(list...)"),
    ] {
        let given = evaluate(&Files::new(), expression)
            .unwrap_err()
            .hint
            .unwrap();
        assert!(given.contains(hint), "{expression}: {given}");
    }
}

#[test]
fn the_clock_and_chance_are_unknown_until_apply_and_differ_between_applies() {
    let engine = Engine::new(NoProviders);
    let options = PlanOptions::default();
    for call in ["timestamp()", "plantimestamp()", "uuid()", r#"bcrypt("a")"#] {
        let main = format!("resource \"terraform_data\" \"a\" {{ input = {call} }}");
        let files = Files::from([("main.tf".to_owned(), main)]);
        let apply = |world: &World| engine.apply(&files, world, &options).unwrap().world;
        let input = |world: &World| {
            engine
                .evaluate(&files, world, &options, "terraform_data.a.input")
                .unwrap()
        };
        let first = apply(&World::default());
        assert_eq!(input(&first), input(&apply(&World::default())));
        assert_ne!(input(&first), input(&apply(&first)));
        let plan = engine.plan(&files, &first, &options).unwrap().text();
        assert!(
            plan.contains(&format!("{} -> (known after apply)", input(&first).trim())),
            "{plan}"
        );
    }
}

#[test]
fn the_aws_provider_builds_and_takes_apart_arns() {
    let main = r#"terraform {
        required_providers { aws = { source = "hashicorp/aws" } }
    }"#;
    let files = Files::from([("main.tf".to_owned(), main.to_owned())]);
    for (call, printed) in [
        (
            r#"arn_build("aws", "s3", "", "", "logs/a")"#,
            "arn:aws:s3:::logs/a",
        ),
        (
            r#"arn_parse("arn:aws:logs:eu-west-1:1:group:a").resource"#,
            "group:a",
        ),
        (
            r#"trim_iam_role_path("arn:aws:iam::1:role/a/b")"#,
            "arn:aws:iam::1:role/b",
        ),
        (r#"user_agent("app", "1.0", "test")"#, "app/1.0 (test)"),
    ] {
        let ours = evaluate(&files, &format!("provider::aws::{call}")).unwrap();
        assert_eq!(ours.trim(), format!("{printed:?}"));
    }
}
