//! `import` and `apply -refresh=false`. Terraform 1.15.5 did the same with each of these.

use crate::{Files, NOTHING, actions, built, engine, files, plan};
use planlab_core::{CloudEdit, PlanOptions, World};

fn blocks() -> Files {
    let mut files = files(
        r#"
        variable "key" { default = "a" }
        resource "terraform_data" "each" { for_each = toset([var.key]) }
        resource "terraform_data" "counted" { count = 1 }
        resource "terraform_data" "single" {}
        module "m" {
          source   = "./m"
          for_each = toset(["a"])
        }"#,
    );
    files.insert(
        "m/main.tf".into(),
        r#"resource "terraform_data" "x" {}"#.into(),
    );
    files
}

#[test]
fn import_refuses_an_address_that_the_configuration_lacks() {
    let no_target = "Configuration for import target does not exist";
    for (address, summary) in [
        (r#"terraform_data.each["b"]"#, no_target),
        ("terraform_data.each", no_target),
        ("terraform_data.counted[1]", no_target),
        (r#"terraform_data.counted["0"]"#, no_target),
        ("terraform_data.counted", no_target),
        ("terraform_data.single[0]", no_target),
        (r#"module.m["b"].terraform_data.x"#, no_target),
        ("module.m.terraform_data.x", no_target),
        (
            "module.other.terraform_data.x",
            "Import to non-existent module",
        ),
        (
            "terraform_data.other",
            "resource address \"terraform_data.other\" does not exist in the configuration.",
        ),
    ] {
        let refused = engine().run(
            &blocks(),
            &World::default(),
            &format!("import '{address}' x"),
        );
        assert_eq!(
            refused.err().expect(address)[0].summary,
            summary,
            "{address}"
        );
    }
}

#[test]
fn import_binds_an_address_that_the_configuration_has() {
    for (flags, address) in [
        ("", r#"terraform_data.each["a"]"#),
        ("-var key=b", r#"terraform_data.each["b"]"#),
        ("", "terraform_data.counted[0]"),
        ("", r#"module.m["a"].terraform_data.x"#),
    ] {
        let line = format!("import {flags} '{address}' x");
        let world = engine()
            .run(&blocks(), &World::default(), &line)
            .unwrap()
            .world
            .unwrap();
        assert_eq!(world.state_objects()[0].address.as_deref(), Some(address));
    }
}

fn volume(team: &str) -> Files {
    files(&format!(
        r#"resource "aws_ebs_volume" "data" {{
          availability_zone = "us-east-1a"
          size              = 10
          tags              = {{ Name = "data", Team = "{team}" }}
        }}"#
    ))
}

fn set(world: &World, attribute: &str, value: &str) -> World {
    let edit = CloudEdit::Set {
        resource_type: "aws_ebs_volume".into(),
        id: world.cloud_objects()[0].id.clone(),
        attribute: attribute.into(),
        value: value.into(),
    };
    engine().edit_cloud(world, &edit).unwrap()
}

fn drifted() -> World {
    let world = set(&built(&volume("shop")), "size", "20");
    set(
        &world,
        "tags",
        r#"{ Extra = "x", Name = "other", Team = "shop" }"#,
    )
}

fn no_refresh() -> PlanOptions {
    PlanOptions::from_flags(&["-refresh=false".into()]).unwrap()
}

#[test]
fn an_update_without_a_refresh_sends_only_its_difference_and_reads_the_object_back() {
    let applied = engine()
        .apply(&volume("billing"), &drifted(), &no_refresh())
        .unwrap();
    assert_eq!(applied.errors, []);
    let attributes = &applied.world.cloud_objects()[0].attributes;
    assert_eq!(*attributes, applied.world.state_objects()[0].attributes);
    let state: serde_json::Value = serde_json::from_str(&applied.world.state_file()).unwrap();
    let stored = &state["resources"][0]["instances"][0]["attributes"];
    let tags = serde_json::json!({ "Extra": "x", "Name": "other", "Team": "billing" });
    assert_eq!((&stored["tags"], &stored["tags_all"]), (&tags, &tags));
    assert_eq!(stored["size"], 20);
}

#[test]
fn an_apply_without_a_refresh_leaves_an_unchanged_object_and_its_stale_entry_alone() {
    let before = drifted();
    let after = engine()
        .apply(&volume("shop"), &before, &no_refresh())
        .unwrap()
        .world;
    assert_eq!(after.cloud_objects(), before.cloud_objects());
    assert_eq!(after.state_objects(), before.state_objects());
}

#[test]
fn without_a_refresh_an_object_that_is_gone_can_be_destroyed_but_not_updated() {
    let world = built(&volume("shop"));
    let delete = CloudEdit::Delete {
        resource_type: "aws_ebs_volume".into(),
        id: world.cloud_objects()[0].id.clone(),
    };
    let world = engine().edit_cloud(&world, &delete).unwrap();
    let planned = engine()
        .plan(&volume("billing"), &world, &no_refresh())
        .unwrap();
    let verdict = planned.compare("aws_ebs_volume.data").unwrap().verdict;
    assert!(
        verdict.ends_with("It will fail, because the object is gone."),
        "{verdict}"
    );

    let applied = engine()
        .apply(&volume("billing"), &world, &no_refresh())
        .unwrap();
    assert_eq!(
        applied.errors[0].summary,
        "This aws_ebs_volume no longer exists"
    );
    assert_eq!(applied.world.cloud_objects(), []);
    assert_eq!(
        actions(&plan(&volume("billing"), &applied.world)),
        ["Create aws_ebs_volume.data"]
    );

    let destroyed = engine().apply(&files(""), &world, &no_refresh()).unwrap();
    assert_eq!(destroyed.errors, []);
    assert_eq!(actions(&plan(&files(""), &destroyed.world)), NOTHING);
}
