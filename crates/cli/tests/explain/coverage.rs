//! Plans that are not whole. `tests/oracle/record-partial-plans` records the files in `plans/`.

use super::engine;
use planlab_core::{Action, ImportedPlan, Role, Verdict};
use serde_json::{Value, json};

fn recorded(name: &str) -> Value {
    let path = format!(
        "{}/tests/explain/plans/{name}.json",
        env!("CARGO_MANIFEST_DIR")
    );
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn read(plan: &Value) -> ImportedPlan {
    engine().read_plan(plan.to_string().as_bytes()).unwrap()
}

fn from_both_tools(name: &str) -> [Verdict; 2] {
    ["terraform", "tofu"].map(|tool| {
        read(&recorded(&format!("{tool}-{name}")))
            .explain()
            .verdict()
    })
}

#[test]
fn a_whole_plan_is_sure() {
    for verdict in from_both_tools("whole") {
        assert_eq!(verdict.headline, "1 is destroyed: the one you removed.");
        assert!(verdict.complete && verdict.is_sure && verdict.assumptions.is_empty());
    }
}

#[test]
fn what_is_missing_is_said_first() {
    for (name, start) in [
        ("failed", "This plan failed, and is incomplete."),
        (
            "targeted",
            "This plan is targeted, and covers only part of the configuration.",
        ),
        ("refresh-only", "This is a refresh-only plan"),
    ] {
        for verdict in from_both_tools(name) {
            assert!(verdict.headline.starts_with(start), "{verdict:?}");
            assert!(!verdict.complete && !verdict.is_sure);
        }
    }
    for verdict in from_both_tools("targeted") {
        assert!(
            verdict.assumptions[0]
                .addresses
                .contains(&"terraform_data.node[2]".into())
        );
    }
}

#[test]
fn a_plan_to_destroy_removed_nothing() {
    for tool in ["terraform", "tofu"] {
        let plan = read(&recorded(&format!("{tool}-destroy")));
        let explanation = plan.explain();
        assert!(
            explanation
                .verdict()
                .headline
                .starts_with("5 are destroyed: this is a -destroy plan")
        );
        assert!(explanation.marks().iter().all(|mark| !mark.removed));
        assert!(!explanation.markdown().contains("no longer"));
    }
}

#[test]
fn deferred_changes_are_named() {
    let mut plan = recorded("terraform-whole");
    let change = plan["resource_changes"]
        .as_array_mut()
        .unwrap()
        .pop()
        .unwrap();
    plan["deferred_changes"] =
        json!([{"reason": "instance_count_unknown", "resource_change": change}]);
    plan["complete"] = false.into();
    let verdict = read(&plan).explain().verdict();
    assert!(
        verdict
            .headline
            .starts_with("This plan is incomplete: some changes are deferred.")
    );
    assert_eq!(verdict.assumptions[0].addresses, ["terraform_data.node[2]"]);
}

#[test]
fn a_file_with_no_changes_in_it_gets_no_all_clear() {
    assert!(!read(&json!({})).explain().verdict().is_sure);
}

#[test]
fn enabled_is_the_reason() {
    let plan = read(&recorded("tofu-disabled"));
    assert!(plan.text().contains("# (because enabled is false)"));
    assert_eq!(
        plan.explain().why(1)[0].text,
        "enabled is false, so terraform_data.label is destroyed."
    );
    assert!(plan.explain().verdict().is_sure);
}

#[test]
fn a_forgotten_object_is_neither_destroyed_nor_new() {
    for actions in [["create", "forget"], ["forget", "create"]] {
        let change =
            json!({"actions": actions, "before": {"id": "1", "name": "a"}, "after": {"name": "b"}});
        let plan = read(&json!({"resource_changes": [{"address": "x_y.z", "change": change}]}));
        let summary = plan.summary();
        assert_eq!((summary.add, summary.destroy, summary.forget), (1, 0, 1));
        assert_eq!(plan.rows()[0].action, Action::CreateThenForget);
        assert!(
            plan.explain().verdict().notes[0]
                .text
                .contains("no longer managed")
        );
    }
}

#[test]
fn a_plans_references_tell_identical_objects_apart() {
    let plan = read(&recorded("terraform-identical"));
    let marks = plan.explain().marks();
    assert_eq!(
        (&*marks[0].address, marks[0].role),
        ("terraform_data.a", Role::Collateral)
    );
    assert_eq!(
        marks[marks[0].wanted_at.unwrap()].address,
        r#"terraform_data.address["web"]"#
    );
}

#[test]
fn a_replacement_that_reads_a_data_source_may_need_no_edit() {
    let change = json!({
        "actions": ["delete", "create"], "replace_paths": [["image"]],
        "before": {"id": "1", "image": "old"}, "after": {"image": "new"},
    });
    let role = |references: Value| {
        let inner = json!({"resources": [{"address": "x_y.z", "expressions": {"image": {"references": ["var.image"]}}}]});
        let call = json!({"expressions": {"image": references}, "module": inner});
        let plan = json!({
            "resource_changes": [{"address": "module.m.x_y.z", "change": change}],
            "configuration": {"root_module": {"module_calls": {"m": call}}},
        });
        read(&plan).explain().marks()[0].role
    };
    assert_eq!(role(json!({"constant_value": "new"})), Role::Intended);
    assert_eq!(
        role(json!({"references": ["data.x_i.latest.id", "data.x_i.latest"]})),
        Role::Unexplained
    );
}

#[test]
fn a_prior_state_without_keys_in_its_addresses_is_covered() {
    let stored = json!({"address": "module.m", "resources": [{"address": "x_y.z", "index": 0}]});
    let plan = json!({
        "resource_changes": [{"address": "module.m.x_y.z[0]", "change": {"actions": ["no-op"]}}],
        "prior_state": {"values": {"root_module": {"child_modules": [stored]}}},
    });
    assert!(read(&plan).explain().verdict().complete);
}
