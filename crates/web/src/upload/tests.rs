use super::*;
use crate::fixtures::{own_bench, staged_bench, world};

const STATE: &str = r#"{"version": 4, "serial": 1, "resources": []}"#;
const PLAN: &str = r#"{"format_version": "1.2", "resource_changes": []}"#;
const CODE: &str = "locals {}";

fn upload(files: &[(&str, &str)]) -> Upload {
    Upload::new(
        files
            .iter()
            .map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())),
    )
}

fn paths(files: &Files) -> Vec<&str> {
    files.keys().map(String::as_str).collect()
}

#[test]
fn a_folder_loses_its_top_and_keeps_states_and_plans_out_of_its_files() {
    let sorted = upload(&[
        ("a.zip/app/main.tf", "# Remember to change, later"),
        ("a.zip/app/init.sh", "#!/bin/sh"),
        ("a.zip/app/logo.png", "\0PNG"),
        ("a.zip/app/plan.json", PLAN),
        ("a.zip/app/cut-plan.json", &PLAN[..30]),
        ("a.zip/app/terraform.tfstate.backup", STATE),
        ("a.zip/app/terraform.tfstate", STATE),
        ("a.zip/app/old/cut.tfstate", &STATE[..20]),
    ])
    .sort("");
    assert_eq!(paths(&sorted.files), ["init.sh", "main.tf"]);
    assert_eq!(sorted.state.unwrap().name, "terraform.tfstate");
    assert_eq!((sorted.plan, sorted.left_out.len()), (None, 5));
    assert_eq!(sorted.refusals, []);
}

#[test]
fn a_folder_beside_loose_code_keeps_its_name() {
    let sorted = upload(&[("main.tf", CODE), ("modules/a/main.tf", CODE)]).sort("");
    assert_eq!(paths(&sorted.files), ["main.tf", "modules/a/main.tf"]);
}

#[test]
fn a_root_further_down_reaches_its_modules_and_downloads_where_it_was() {
    let upload = upload(&[
        ("repo/env/dev/main.tf", CODE),
        ("repo/env/dev/terraform.tfstate", STATE),
        ("repo/env/prod/main.tf", CODE),
        ("repo/modules/a/main.tf", CODE),
    ]);
    assert_eq!(upload.roots(), ["env/dev/", "env/prod/"]);
    let sorted = upload.sort("env/prod/");
    assert_eq!(sorted.state, None);
    assert_eq!(
        paths(&sorted.files),
        ["../../modules/a/main.tf", "../dev/main.tf", "main.tf"]
    );
    assert_eq!(
        paths(&for_download(&sorted.files, "env/prod/")),
        ["env/dev/main.tf", "env/prod/main.tf", "modules/a/main.tf"]
    );
}

#[test]
fn a_download_holds_no_state_and_no_path_that_climbs_out() {
    let bench = own_bench(&[("main.tf", CODE), ("../a/main.tf", CODE), ("s.tf", STATE)]);
    assert_eq!(
        paths(&for_download(bench.files(), "")),
        ["a/main.tf", "root/main.tf"]
    );
}

#[test]
fn a_wrong_kind_of_file_is_named_with_what_it_is() {
    for (name, text, what) in [
        (
            "out.txt",
            "Plan: 1 to add, 0 to change, 0 to destroy.",
            "the text that",
        ),
        ("log.json", r#"{"@level": "info"}"#, "log stream"),
        ("old.json", r#"{"version": 3, "modules": []}"#, "version 3"),
        ("plan.json", "{\0\"\0a\0", "UTF-16"),
        ("main.tf", "l\0o\0c\0", "UTF-16"),
        ("plan.json", "", "empty"),
    ] {
        let sorted = upload(&[(name, text)]).sort("");
        assert!(sorted.files.is_empty() && sorted.state.is_none() && sorted.plan.is_none());
        assert!(sorted.refusals[0].summary.starts_with(name));
        assert!(sorted.refusals[0].detail.contains(what), "{what}");
    }
}

#[test]
fn pasted_text_is_named_by_what_it_holds() {
    let taken = own_bench(&[("pasted.tf", "")]).files().clone();
    let paste = |text| Upload::pasted(text, &taken).sort("");
    assert_eq!(paths(&paste("locals { a = 1 }").files), ["pasted-2.tf"]);
    assert_eq!(
        paths(&paste("# Inputs\na = {}").files),
        ["pasted.auto.tfvars"]
    );
    assert_eq!(paths(&paste(r#"{"locals": {}}"#).files), ["pasted.tf.json"]);
    assert!(paste(STATE).state.is_some() && paste(PLAN).plan.is_some());
    assert!(paste(&STATE[..20]).files.is_empty());
}

#[test]
fn a_state_and_a_configuration_meet_in_either_order() {
    let (state, code) = ([("s.tfstate", STATE)], [("app.tf", CODE)]);
    for order in [[state, code], [code, state]] {
        let bench = order.iter().fold(staged_bench(), |bench, files| {
            upload(files).sort("").lay_over(&bench, world(""))
        });
        assert_eq!(paths(bench.files()), ["app.tf"]);
        assert_eq!(bench.origin().unwrap().state.as_deref(), Some("s.tfstate"));
    }
}

#[test]
fn a_newer_copy_of_a_file_is_an_edit() {
    let bench = own_bench(&[("main.tf", "old")]);
    let bench = upload(&[("main.tf", "new")])
        .sort("")
        .lay_over(&bench, world(""));
    assert_eq!(bench.texts(bench.open_document()), ("old", "new"));
}
