//! Which version of a provider is planned with, and what the plan then assumes. The plans of the
//! measured versions are recorded in tests/recorded/versions.

use crate::{Files, NOTHING, actions, built, engine, files, plan};
use planlab_core::{Assumption, AssumptionKind, Plan, PlanOptions, World};
use serde_json::{Value, json};

const SERVER: &str = r#"
    provider "aws" { region = "eu-west-1" }
    resource "aws_instance" "web" {
      ami                         = "ami-1"
      instance_type               = "t3.micro"
      user_data                   = "echo one"
      user_data_replace_on_change = true
      # more
    }"#;

fn server(more: &str) -> Files {
    files(&SERVER.replace("# more", more))
}

fn pinned(mut files: Files, constraint: &str) -> Files {
    let pin = format!("aws = {{ source = \"hashicorp/aws\", version = \"{constraint}\" }}");
    let text = format!("terraform {{\nrequired_providers {{\n{pin}\n}}\n}}\n");
    files.insert("versions.tf".into(), text);
    files
}

fn locked(mut files: Files, version: &str) -> Files {
    let text = format!(
        "provider \"registry.opentofu.org/hashicorp/aws\" {{\nversion = \"{version}\"\n}}\n"
    );
    files.insert(".terraform.lock.hcl".into(), text);
    files
}

/// The world that the files build, with its first instance edited in the state file.
fn stored(files: &Files, edit: impl FnOnce(&mut Value)) -> World {
    let mut state: Value = serde_json::from_str(&built(files).state_file()).unwrap();
    edit(&mut state["resources"][0]["instances"][0]);
    engine().read_world(Some(&state.to_string()), None).unwrap()
}

fn from_aws_5() -> World {
    stored(&pinned(server(""), "~> 5.0"), |_| {})
}

fn assumed(plan: &Plan) -> Option<Assumption> {
    let mut all = plan.explain(None).verdict().assumptions.into_iter();
    all.find(|it| it.kind == AssumptionKind::ProviderVersion)
}

/// The version whose facts the plan says that it rests on.
fn assumes(plan: &Plan, version: &str) -> bool {
    assumed(plan).is_some_and(|it| format!("{:?}", it.summary).contains(&format!("aws {version}")))
}

fn refusal(files: &Files, world: &World) -> String {
    let refused = engine().plan(files, world, &PlanOptions::default());
    refused.err().expect("it planned")[0].summary.clone()
}

#[test]
fn the_measured_version_needs_no_assumption() {
    let world = stored(&server(""), |_| {});
    for files in [
        server(""),
        pinned(server(""), ">= 5.0"),
        locked(server(""), "6.46.0"),
    ] {
        assert!(assumed(&plan(&files, &world)).is_none());
        assert!(assumed(&plan(&files, &World::default())).is_none());
    }
}

#[test]
fn the_lock_file_then_the_state_then_the_constraints_decide() {
    let (old, empty) = (from_aws_5(), World::default());
    for (files, world, version) in [
        (server(""), &old, "5.100.0"),
        (pinned(server(""), ">= 4.0"), &old, "5.100.0"),
        (pinned(server(""), "~> 5.31.0"), &old, "5.100.0"),
        (pinned(server(""), "~> 6.0"), &old, "6.46.0"),
        (locked(server(""), "6.46.0"), &old, "6.46.0"),
        (
            locked(pinned(server(""), ">= 4.0"), "6.2.0"),
            &old,
            "6.46.0",
        ),
        // Terraform would ask for `init -upgrade`, which follows the constraint.
        (
            locked(pinned(server(""), "~> 6.0"), "5.100.0"),
            &old,
            "6.46.0",
        ),
        (pinned(server(""), "< 6"), &empty, "5.100.0"),
        (pinned(server(""), "~> 4.16"), &empty, "4.67.0"),
        (locked(server(""), "3.76.1"), &empty, "4.67.0"),
    ] {
        let planned = plan(&files, world);
        assert!(
            assumes(&planned, version),
            "{files:?}: {:?}",
            assumed(&planned)
        );
        assert_eq!(assumed(&planned).unwrap().addresses, ["aws_instance.web"]);
        assert_eq!(
            planned.summary().change + planned.summary().destroy,
            0,
            "{files:?}"
        );
    }
}

#[test]
fn an_upgrade_hides_no_edit_and_adds_none() {
    let upgraded = |text: &str| actions(&plan(&pinned(files(text), "~> 6.0"), &from_aws_5()));
    let replaced = ["DeleteThenCreate aws_instance.web"];
    assert_eq!(upgraded(&SERVER.replace("echo one", "echo two")), replaced);
    assert_eq!(
        upgraded(&SERVER.replace("# more", "region = \"eu-west-1\"")),
        NOTHING
    );
    assert_eq!(
        upgraded(&SERVER.replace("# more", "region = \"us-west-2\"")),
        replaced
    );

    let files = pinned(server(""), "~> 6.0");
    let refresh_only = PlanOptions::from_flags(&["-refresh-only".into()]).unwrap();
    let applied = engine().apply(&files, &from_aws_5(), &PlanOptions::default());
    for world in [from_aws_5(), applied.unwrap().world] {
        assert_eq!(actions(&plan(&files, &world)), NOTHING);
        let text = engine().plan(&files, &world, &refresh_only).unwrap().text();
        assert!(text.contains("No changes."), "{text}");
    }
}

#[test]
fn a_script_that_is_stored_as_a_digest_can_be_ignored() {
    let ignoring = SERVER.replace("# more", "lifecycle { ignore_changes = [user_data] }");
    for text in [ignoring.replace("echo one", "echo two"), ignoring] {
        for pin in ["~> 5.0", "~> 6.0"] {
            assert_eq!(
                actions(&plan(&pinned(files(&text), pin), &from_aws_5())),
                NOTHING
            );
        }
    }
}

#[test]
fn a_state_of_another_version_is_written_back_whole() {
    let world = stored(&pinned(server(""), "~> 5.0"), |instance| {
        instance["attributes"]["novelty"] = json!([{ "size": 1, "labels": { "a": "b" } }]);
        instance["attributes"]
            .as_object_mut()
            .unwrap()
            .remove("enable_primary_ipv6");
    });
    let state: Value = serde_json::from_str(&world.state_file()).unwrap();
    let instance = &state["resources"][0]["instances"][0];
    assert_eq!(instance["schema_version"], 1);
    assert_eq!(
        instance["attributes"]["novelty"],
        json!([{ "size": 1, "labels": { "a": "b" } }])
    );
    assert_eq!(instance["attributes"].get("enable_primary_ipv6"), None);
    assert_eq!(instance["attributes"].get("region"), None);
}

#[test]
fn a_default_that_a_later_minor_version_added_is_no_change() {
    let world = stored(&server(""), |instance| {
        let attributes = instance["attributes"].as_object_mut().unwrap();
        assert_eq!(attributes.remove("source_dest_check"), Some(json!(true)));
    });
    let planned = plan(&server(""), &world);
    assert_eq!(actions(&planned), NOTHING);
    assert!(assumes(&planned, "6.46.0"));
}

#[test]
fn what_only_a_newer_version_has_is_planned_from_the_state() {
    let world = stored(&server(""), |instance| {
        let attributes = &mut instance["attributes"];
        attributes["warp_factor"] = json!(9);
        attributes["decks"] = json!(["a", "b"]);
        attributes["crew"] = json!(null);
        attributes["shield"] = json!([{ "level": 1, "state": "up" }]);
        attributes["monitoring"] = json!("detailed");
    });
    let same = "warp_factor = 9\ndecks = [\"b\", \"a\"]\ncrew = null\nmonitoring = \"detailed\"\nshield { level = 1 }";
    for files in [server(""), server(same), locked(server(same), "6.99.0")] {
        assert_eq!(actions(&plan(&files, &world)), NOTHING, "{files:?}");
    }
    for edit in ["warp_factor = 8", "crew = [\"x\"]", "shield { level = 2 }"] {
        let planned = plan(&server(edit), &world);
        assert_eq!(actions(&planned), ["Update aws_instance.web"], "{edit}");
        assert!(!planned.explain(None).verdict().is_sure, "{edit}");
    }
}

#[test]
fn only_a_version_that_may_have_it_accepts_an_unknown_argument_or_type() {
    let (argument, empty) = (
        server("warp_factor = 9\nshield { level = 1 }"),
        World::default(),
    );
    let new_type = files("resource \"aws_starship\" \"a\" { name = \"a\" }");
    for files in [&argument, &new_type] {
        let newer = locked(files.clone(), "6.99.0");
        assert_eq!(plan(&newer, &empty).summary().add, 1);
        assert_eq!(actions(&plan(&newer, &stored(&newer, |_| {}))), NOTHING);
    }
    assert_eq!(
        refusal(&locked(argument, "6.2.0"), &empty),
        "Unsupported argument"
    );
    assert_eq!(
        refusal(&locked(new_type, "6.2.0"), &empty),
        "Invalid resource type"
    );
    let misspelt = locked(server("monitorng = true"), "6.99.0");
    assert_eq!(refusal(&misspelt, &empty), "Unsupported argument");
}

#[test]
fn a_major_version_that_was_not_measured_may_have_other_defaults() {
    let world = stored(&server("source_dest_check = false"), |_| {});
    assert_eq!(
        actions(&plan(&server(""), &world)),
        ["Update aws_instance.web"]
    );
    assert_eq!(
        actions(&plan(&locked(server(""), "7.1.0"), &world)),
        NOTHING
    );
    let edited = plan(&locked(server("tags = { a = \"b\" }"), "7.1.0"), &world);
    assert!(assumed(&edited).unwrap().could_destroy);
}

#[test]
fn a_type_that_was_retired_is_planned_while_the_state_is_from_before() {
    let domain = |name: &str| {
        files(&format!(
            "resource \"aws_simpledb_domain\" \"a\" {{ name = \"{name}\" }}"
        ))
    };
    let world = stored(&pinned(domain("one"), "~> 5.0"), |_| {});
    assert_eq!(actions(&plan(&domain("one"), &world)), NOTHING);
    assert_eq!(
        actions(&plan(&domain("two"), &world)),
        ["DeleteThenCreate aws_simpledb_domain.a"]
    );
    assert_eq!(
        refusal(&pinned(domain("one"), "~> 6.0"), &world),
        "Invalid resource type"
    );
}
