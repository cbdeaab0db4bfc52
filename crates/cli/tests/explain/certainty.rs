//! Which object is which, and when a change is left unexplained.

use super::{Edit, engine};
use planlab_core::{Explanation, Role};

fn short(address: &str) -> String {
    address.replace("terraform_data.", "").replace('"', "")
}

/// Each object that is not merely intended, with its role and where it is wanted.
fn findings(explanation: &Explanation) -> String {
    let marks = explanation.marks();
    let found = marks
        .iter()
        .filter(|mark| matches!(mark.role, Role::Collateral | Role::Unexplained));
    let line = |mark: &planlab_core::Mark| match (mark.role, mark.wanted_at) {
        (Role::Unexplained, _) => format!("{}?", short(&mark.address)),
        (_, Some(at)) => format!("{}>{}", short(&mark.address), short(&marks[at].address)),
        _ => short(&mark.address),
    };
    Vec::from_iter(found.map(line)).join(" ")
}

#[track_caller]
fn check(text: &str, expected: [&str; 3]) {
    let edit = Edit::new(text);
    let explanations = edit.explanations();
    assert_eq!(
        explanations.each_ref().map(findings),
        expected,
        "{}",
        explanations[1].markdown()
    );
    for (explanation, expected) in explanations.iter().zip(expected) {
        assert_eq!(explanation.verdict().is_sure, !expected.contains('?'));
    }
}

fn report(name: &str) -> planlab_core::ImportedPlan {
    let path = format!(
        "{}/../../tests/recorded/reports/{name}/plan.json",
        env!("CARGO_MANIFEST_DIR")
    );
    engine().read_plan(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_rename_with_an_edit_is_likely() {
    let text = r#"resource "td" "<[db|orders]>" { input = { engine = "postgres", size = 100, zone = "a", team = "<[shop|billing]>" } }"#;
    check(text, ["db>orders"; 3]);
    assert!(
        Edit::new(text).explanations()[0]
            .markdown()
            .contains("likely")
    );
}

#[test]
fn a_block_that_goes_while_one_of_its_type_comes_is_not_called_removed() {
    check(
        r#"resource "td" "<[a|b]>" { input = <["x"|"y"]> }"#,
        ["a?"; 3],
    );
    check(
        r#"resource "td" "<[a|b]>" { input = { name = <["x"|"y"]>, size = 1, zone = "a", team = "t" } }"#,
        ["a?"; 3],
    );
}

#[test]
fn objects_whose_fixed_names_differ_are_strangers() {
    check(
        r#"resource "td" "stays" {}
        resource "aws_s3_bucket" "<[a|b]>" { bucket = <["logs"|"assets"]> }"#,
        [""; 3],
    );
}

#[test]
fn a_member_swapped_for_another_is_the_one_removed() {
    check(
        r#"resource "td" "w" { ; for_each = toset(["a", <["b"|"d"]>]) ; input = { name = each.key, size = 1 } ; }"#,
        [""; 3],
    );
}

#[test]
fn identical_objects_follow_what_refers_to_them_through_locals() {
    let edit = Edit::new(
        r#"<[resource "td" "a" {} ; resource "td" "b" {}|resource "td" "ip" { for_each = toset(["x", "y"]) }]>
        locals { ids = <[[td.a.id, td.b.id]|[for key in ["y", "x"] : td.ip[key].id]]> }
        resource "td" "user" { ; count = 2 ; triggers_replace = "id=${local.ids[count.index]}" ; }"#,
    );
    assert!(findings(&edit.explanations()[1]).starts_with("a>ip[y] b>ip[x]"));
}

#[test]
fn identical_objects_follow_their_names() {
    check(
        r#"<[resource "td" "web" {} ; resource "td" "api" {}|resource "td" "ip" { for_each = toset(["web", "api"]) }]>"#,
        ["api>ip[api] web>ip[web]"; 3],
    );
}

const MIGRATION: &str = r#"locals { n = ["alpha", <["beta", |KEPT]>"gamma"] }
resource "aws_instance" "web" {
  <[count = 3|for_each = toset(local.n)]>
  ami           = "ami-1"
  instance_type = "t3.micro"
  tags          = { Name = <[local.n[count.index]|each.key]> }
}
<[|moved { ; from = aws_instance.web[0] ; to = aws_instance.web["alpha"] ; }
moved { ; from = aws_instance.web[1] ; to = aws_instance.web["gamma"] ; }]>"#;

#[test]
fn a_wrong_move_destroys_the_object_that_belongs_there() {
    let without_beta = MIGRATION.replace("KEPT", "");
    check(
        &without_beta,
        ["aws_instance.web[2]>aws_instance.web[gamma]"; 3],
    );
    let verdict = Edit::new(&without_beta).explanations()[0].verdict();
    assert_eq!(
        verdict.headline,
        "1 is destroyed, and not the one you removed."
    );
    check(
        &MIGRATION.replace("KEPT", "\"beta\", "),
        ["aws_instance.web[2]>aws_instance.web[gamma] aws_instance.web[gamma]>aws_instance.web[beta]";
            3],
    );
}

#[test]
fn a_state_that_fits_nothing_is_doubted_unless_the_edit_is_seen() {
    check(
        r#"variable "stage" { default = <["prod"|"dev"]> }
        resource "aws_s3_bucket" "b" { ; for_each = toset(["${var.stage}-a"]) ; bucket = each.key ; }"#,
        ["", "aws_s3_bucket.b[prod-a]?", "aws_s3_bucket.b[prod-a]?"],
    );
}

#[test]
fn a_replacement_needs_an_edit_and_so_do_its_dependants() {
    check(
        r#"resource "td" "job" { triggers_replace = timestamp() }
        resource "td" "log" { triggers_replace = td.job.id }"#,
        ["job? log?"; 3],
    );
    check(
        r#"resource "td" "job" { triggers_replace = <["v1"|"v2"]> }
        resource "td" "log" { triggers_replace = td.job.id }"#,
        [""; 3],
    );
}

#[test]
fn what_the_cloud_may_have_filled_in_is_no_edit() {
    let plan = report("cluster-with-two-zones");
    assert_eq!(findings(&plan.explain()), "aws_rds_cluster.ledger?");
    assert_eq!(
        plan.explain().verdict().headline,
        "1 is destroyed, and nothing shows that you meant it."
    );
}

#[test]
fn a_new_type_is_no_removal() {
    let plan = report("namespace-type-gains-v1");
    assert_eq!(
        findings(&plan.explain()),
        "kubernetes_namespace.shop>kubernetes_namespace_v1.shop"
    );
    assert!(plan.explain().advice().contains("import block"));
}

#[test]
fn an_update_of_an_unknown_type_gets_no_all_clear() {
    let edit = Edit::new(r#"resource "other_disk" "d" { zone = <["a"|"b"]> }"#);
    assert_eq!(
        edit.explanations()[0].verdict().headline,
        "Whether anything is destroyed depends on whether other_disk can change in place."
    );
}

#[test]
fn a_block_of_ids_shifts_with_an_owner_that_is_renamed_too() {
    let text = r#"locals { n = ["a", <["b", |]>"c"] }
        resource "td" "<[w|v]>" { ; count = length(local.n) ; input = local.n[count.index] ; }
        resource "td" "ip" { ; count = length(local.n) ; input = td.<[w|v]>[count.index].id ; }"#;
    check(text, ["ip[0] ip[2]>ip[1] w[0]>v[0] w[2]>v[1]"; 3]);
    check(
        &text.replace(r#"<["b", |]>"c""#, r#""b"<[, "c"|]>"#),
        ["ip[0] ip[1] w[0]>v[0] w[1]>v[1]"; 3],
    );
}
