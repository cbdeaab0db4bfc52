use super::*;
use crate::fixtures::{apply_of, sample, staged, staged_bench};

fn draft(bench: &Bench, variant: usize, path: &str) -> String {
    bench.side(variant).unwrap().draft[path].clone()
}

#[test]
fn an_edit_to_the_inputs_carries_across_the_toggle() {
    let mut bench = staged_bench();
    bench.edit("typed");
    bench.show_only(Some(1));
    assert_eq!(bench.texts(bench.open_document()), ("a b c", "typed"));
}

#[test]
fn an_edit_to_one_style_stays_there_and_outlasts_the_toggle() {
    let mut bench = staged_bench();
    bench.open(bench.document(0, "main.tf"));
    bench.edit("typed");
    bench.show_only(Some(1));
    assert_eq!(bench.texts(bench.open_document()).1, "for_each");
    bench.show_only(Some(0));
    assert_eq!(bench.texts(bench.open_document()).1, "typed");
}

#[test]
fn side_by_side_lists_a_shared_file_once() {
    let mut bench = staged_bench();
    bench.show_only(None);
    let documents = bench.documents();
    let listed: Vec<_> = documents.iter().map(|it| (&*it.path, it.variant)).collect();
    assert_eq!(
        listed,
        [
            ("names.tf", None),
            ("main.tf", Some(0)),
            ("main.tf", Some(1))
        ]
    );
}

#[test]
fn text_typed_before_the_set_up_arrives_is_kept() {
    let mut bench = Bench::new(sample("one"));
    bench.edit("early");
    assert_eq!(bench.scene(0), None);
    bench.set_stage(&[staged(), staged()]);
    assert_eq!(bench.scene(0).unwrap().files["names.tf"], "early");
    assert_eq!(bench.timeline(), ["Applied", "Drifted"]);
}

#[test]
fn typing_the_text_back_leaves_the_bench_untouched() {
    let mut bench = staged_bench();
    bench.edit("typed");
    assert!(bench.is_touched());
    bench.edit("a c");
    assert!(!bench.is_touched());
}

#[test]
fn an_apply_makes_the_draft_the_baseline_and_uses_up_the_flags() {
    let mut bench = staged_bench();
    bench.record("Apply".into(), &[(0, apply_of(&bench))]);
    assert_eq!(bench.texts(bench.open_document()), ("a c", "a c"));
    assert_eq!(bench.scene(0).unwrap().world.state, "after");
    assert_eq!(bench.scene(1).unwrap().world.state, "drifted");
    assert!(bench.flags().is_empty());
    assert!(!bench.is_changed_by(0, &apply_of(&bench)));
}

#[test]
fn each_moment_keeps_its_own_world_and_draft() {
    let mut bench = staged_bench();
    bench.record("Apply".into(), &[(0, apply_of(&bench))]);
    bench.edit("later");
    bench.go_to(1);
    assert_eq!(draft(&bench, 0, "names.tf"), "a c");
    assert_eq!(bench.scene(0).unwrap().world.state, "drifted");
    bench.go_to(2);
    assert_eq!(draft(&bench, 0, "names.tf"), "later");
}

#[test]
fn a_destroyed_object_loses_its_id_until_the_timeline_steps_back() {
    let mut bench = Bench::new(sample("one"));
    let ids = Ids::from([("a.old".into(), "billing".into())]);
    bench.set_stage(&[Staged { ids, ..staged() }, staged()]);
    let steps =
        serde_json::from_str(r#"[{"address": "a.old", "kind": "Destroy", "id": "billing"}]"#)
            .unwrap();
    bench.record(
        "Apply".into(),
        &[(
            0,
            Change {
                steps,
                ..apply_of(&bench)
            },
        )],
    );
    assert_eq!(bench.ids(0).unwrap()["a.old"], "");
    bench.go_to(1);
    assert_eq!(bench.ids(0).unwrap()["a.old"], "billing");
}
