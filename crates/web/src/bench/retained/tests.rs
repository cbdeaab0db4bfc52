use super::*;
use crate::fixtures::{ask, bring, files_of, sample, staged_bench};
use crate::protocol::{Change, Planned, Request};
use crate::upload::Upload;

const MAIN: &str = r#"variable "token" {}
resource "terraform_data" "a" {
  input = var.token
}
"#;
const BOTH: [Destination; 2] = [Destination::Storage, Destination::Link];

/// A folder that was dropped and planned.
fn dropped(files: &[(&str, &str)]) -> Bench {
    let files = files
        .iter()
        .map(|(path, text)| (format!("app/{path}"), text.as_bytes().to_vec()));
    let mut bench = bring(&staged_bench(), Upload::new(files));
    plan(&mut bench);
    bench
}

fn plan(bench: &mut Bench) -> Option<String> {
    let planned: Planned = ask(Request::Plan(bench.scene(0).unwrap())).ok()?;
    bench.note_reads(planned.reads, bench.files().clone());
    Some(planned.text)
}

fn write(bench: &mut Bench, path: &str, text: &str) {
    bench.open(bench.document(0, path));
    bench.edit(text);
    plan(bench);
}

fn apply(bench: &mut Bench) {
    let change: Change = ask(Request::Apply(bench.scene(0).unwrap())).unwrap();
    bench.record("You applied".into(), &[(0, change)]);
}

fn draft(bench: &Bench, destination: Destination) -> String {
    bench.retain_what_is_read(destination).bench.to_draft()
}

fn reopened(bench: &Bench, destination: Destination) -> Bench {
    Bench::from_draft(&draft(bench, destination), &[]).unwrap()
}

fn assert_no_secret(bench: &Bench) {
    for destination in BOTH {
        let draft = draft(bench, destination);
        assert!(!draft.contains("hunter2"), "{destination:?}: {draft}");
    }
}

#[test]
fn only_the_files_that_the_plan_reads_are_kept_with_or_without_a_mistake() {
    let main = "locals { name = \"a\" }\nmodule \"m\" { source = \"./m\" }\n\
                output \"a\" { value = [file(\"${local.name}.txt\"), fileexists(\"flag\")] }\n";
    let mut bench = dropped(&[
        ("main.tf", main),
        ("a.txt", "worked out"),
        ("m/main.tf", "locals {}"),
        ("flag", "hunter2"),
        (".env", "KEY=hunter2"),
        ("keys/id_rsa", "hunter2"),
        ("prod.tfvars", "token = \"hunter2\""),
        ("other/main.tf", "# hunter2"),
    ]);
    let text = plan(&mut bench);
    for code in [main, &format!("{main}mistake {{")] {
        write(&mut bench, "main.tf", code);
        assert_no_secret(&bench);
        for destination in BOTH {
            let mut back = reopened(&reopened(&bench, destination), Destination::Link);
            assert_eq!(
                Vec::from_iter(back.paths()),
                ["a.txt", "flag", "m/main.tf", "main.tf"]
            );
            write(&mut back, "main.tf", main);
            assert_eq!(plan(&mut back), text);
        }
    }
}

#[test]
fn a_file_that_is_no_longer_named_goes_though_the_edit_broke_the_plan() {
    let main = r#"output "a" { value = file(".env") }"#;
    let mut bench = dropped(&[("main.tf", main), (".env", "hunter2")]);
    assert!(draft(&bench, Destination::Link).contains("hunter2"));
    write(&mut bench, "main.tf", r#"output "a" { value = }"#);
    assert_no_secret(&bench);
}

#[test]
fn an_overwritten_or_deleted_value_is_nowhere_even_after_an_apply() {
    let scrubs: [fn(&mut Bench); 3] = [
        |bench| write(bench, "terraform.tfvars", "token = \"x\""),
        |bench| bench.delete("terraform.tfvars"),
        |bench| {
            let newer = [("terraform.tfvars".into(), b"token = \"x\"".to_vec())];
            *bench = bring(bench, Upload::new(newer));
        },
    ];
    for (scrub, applies) in scrubs
        .into_iter()
        .flat_map(|it| [(it, 0), (it, 1), (it, 2)])
    {
        let mut bench = dropped(&[
            ("main.tf", MAIN),
            ("terraform.tfvars", "token = \"hunter2\""),
        ]);
        if applies > 0 {
            apply(&mut bench);
        }
        scrub(&mut bench);
        if applies > 1 && plan(&mut bench).is_some() {
            apply(&mut bench);
        }
        assert_no_secret(&bench);
        assert_eq!(
            reopened(&bench, Destination::Storage).files(),
            bench.files()
        );
    }
}

#[test]
fn a_value_from_outside_the_files_is_not_kept_in_the_simulated_state() {
    let mut given = dropped(&[("main.tf", MAIN)]);
    given.change_inputs(|inputs| _ = inputs.values.insert("token".into(), "hunter2".into()));
    let mut chosen = dropped(&[("main.tf", MAIN), ("prod.tfvars", "token = \"hunter2\"")]);
    chosen.change_inputs(|inputs| inputs.variable_files.push("prod.tfvars".into()));
    assert!(
        plan(&mut reopened(&chosen, Destination::Link))
            .unwrap()
            .contains("hunter2")
    );
    for mut bench in [given, chosen] {
        assert!(plan(&mut bench).unwrap().contains("hunter2"));
        apply(&mut bench);
        bench.change_inputs(|inputs| inputs.variable_files.clear());
        assert_no_secret(&bench);
    }
}

#[test]
fn a_timeline_that_hides_nothing_is_kept_and_any_other_on_request() {
    let mut bench = dropped(&[
        ("main.tf", MAIN),
        ("terraform.tfvars", "token = 1"),
        ("README", "a"),
    ]);
    apply(&mut bench);
    write(&mut bench, "main.tf", &format!("{MAIN}# more"));
    for destination in BOTH {
        assert_eq!(reopened(&bench, destination).timeline(), bench.timeline());
    }
    write(&mut bench, "terraform.tfvars", "token = 2");
    assert_eq!(reopened(&bench, Destination::Link).timeline().len(), 1);
    let mut whole = reopened(&bench, Destination::LinkWithTimeline);
    assert_eq!(plan(&mut whole), plan(&mut bench));
    assert!(!whole.files().contains_key("README"));
}

#[test]
fn an_edit_to_a_template_is_still_planned_against_the_template() {
    let mut bench = staged_bench();
    bench.edit("hunter2");
    bench.record("Applied".into(), &[]);
    bench.edit("typed");
    let retained = bench.retain_what_is_read(Destination::Storage).bench;
    assert!(!retained.to_draft().contains("hunter2"));
    let mut back = Bench::from_draft(&retained.to_draft(), &[sample("one")]).unwrap();
    assert_eq!(back.texts(back.open_document()), ("a b c", "typed"));
    back.rewind();
    assert_eq!(back.scene(0), staged_bench().scene(0));
}

#[test]
fn typed_work_is_saved_though_unread_or_at_a_later_moment() {
    let mut bench = dropped(&[("main.tf", "locals {}")]);
    apply(&mut bench);
    bench.add_file("notes.md").unwrap();
    write(&mut bench, "notes.md", "my notes");
    write(&mut bench, "main.tf", "# latest");
    assert!(!draft(&bench, Destination::Link).contains("my notes"));
    bench.go_to(0);
    let mut back = reopened(&bench, Destination::Storage);
    back.go_to(usize::MAX);
    write(&mut back, "main.tf", "# after a reload");
    let files = [("main.tf", "# after a reload"), ("notes.md", "my notes")];
    assert_eq!(
        *reopened(&back, Destination::Storage).files(),
        files_of(&files)
    );
}

#[test]
fn fileset_still_finds_the_names_of_files_that_were_not_read() {
    let main = r#"output "a" { value = fileset("site", "*") }"#;
    let mut bench = dropped(&[("main.tf", main), ("site/index.html", "hunter2")]);
    assert_no_secret(&bench);
    assert_eq!(
        plan(&mut reopened(&bench, Destination::Link)),
        plan(&mut bench)
    );
}

#[test]
fn a_binary_file_that_is_too_large_to_keep_is_named_and_never_read_as_another() {
    let main = r#"output "a" { value = filesha256("code.zip") }"#;
    let bench = dropped(&[
        ("main.tf", main),
        ("code.zip", &"\0".repeat(MOST_BINARY_CHARACTERS)),
    ]);
    let retained = bench.retain_what_is_read(Destination::Storage);
    assert_eq!(retained.omissions.too_large, ["code.zip"]);
    assert!(retained.bench.to_draft().len() < 2_000);
    assert_eq!(plan(&mut reopened(&bench, Destination::Storage)), None);
}

#[test]
fn a_draft_of_format_1_is_stored_whole_until_it_is_edited_and_shared_without_its_env() {
    let mut bench = dropped(&[("main.tf", "locals {}"), (".env", "hunter2")]);
    apply(&mut bench);
    let mut released: serde_json::Value = serde_json::from_str(&bench.to_draft()).unwrap();
    released["version"] = 1.into();
    let mut back = Bench::from_draft(&released.to_string(), &[]).unwrap();
    assert_eq!(reopened(&back, Destination::Storage).files(), bench.files());
    assert!(!draft(&back, Destination::Link).contains("hunter2"));
    write(&mut back, "main.tf", "mistake {");
    assert_no_secret(&back);
}
