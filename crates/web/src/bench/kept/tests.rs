use super::*;
use crate::fixtures::{apply_of, ask, own_bench, sample, staged, staged_bench, world};
use crate::protocol::{Planned, Request};
use serde_json::{Value, json};

fn reopened(bench: &Bench) -> Bench {
    Bench::from_draft(&bench.to_draft(), &[]).unwrap()
}

fn worked_bench() -> Bench {
    let mut bench = staged_bench();
    bench.edit("applied text");
    let step = json!({"address": "a.b", "kind": "Destroy", "id": "i-1", "lost_marker": "photos"});
    let change = Change {
        steps: Some(vec![serde_json::from_value(step).unwrap()]),
        messages: vec![Message::error("Refused", "It is in use.")],
        ..apply_of(&bench)
    };
    bench.record("You applied".into(), &[(0, change)]);
    bench.show_only(Some(1));
    bench.open(bench.document(1, "main.tf"));
    bench.edit("typed é\r\n");
    bench
}

/// Every call that takes an index from the bench itself.
fn use_all_of(mut bench: Bench) {
    bench.set_stage(&vec![staged(); bench.sample().variants.len()]);
    for moment in 0..bench.timeline().len() {
        bench.go_to(moment);
        for variant in bench.shown_variants() {
            bench.scene(variant).unwrap();
            bench.ids(variant).unwrap();
        }
        bench.texts(bench.open_document());
        bench.edit("typed");
        bench.outline();
    }
    bench.rewind();
    reopened(&bench.for_link());
}

#[test]
fn a_draft_opens_whole_without_its_sample() {
    let bench = worked_bench();
    let mut back = reopened(&bench);
    assert_eq!(back.to_draft(), bench.to_draft());
    assert_eq!(back.timeline(), ["Applied", "Drifted", "You applied"]);
    assert_eq!(
        [0, 1].map(|it| back.scene(it)),
        [0, 1].map(|it| bench.scene(it))
    );
    assert_eq!(back.texts(back.open_document()).1, "typed é\r\n");
    let [apply, first] = [&back, &bench].map(|it| it.side(0).unwrap().apply.clone().unwrap());
    assert_eq!(
        (&apply.steps, &apply.messages),
        (&first.steps, &first.messages)
    );
    assert!(back.is_touched());
    back.rewind();
    assert_eq!(back.scene(0), staged_bench().scene(0));
    assert!(!back.is_worth_storing());
}

#[test]
fn text_typed_before_the_set_up_is_kept_and_then_set_up() {
    let mut bench = Bench::new(sample("one"));
    bench.edit("early");
    let mut back = reopened(&bench);
    assert!(!back.is_staged());
    let applied = bench.side(0).unwrap().applied.clone();
    assert_eq!(back.sample().variants[0].setup, [SetupStep::Apply(applied)]);
    back.set_stage(&[staged(), staged()]);
    assert_eq!(back.scene(1).unwrap().files["names.tf"], "early");
}

#[test]
fn an_imported_state_and_all_that_came_of_it_is_left_out() {
    let origin = Origin {
        state: Some("secret.tfstate".into()),
        states: [("secret.tfstate".into(), "secret".into())].into(),
        ..Origin::default()
    };
    let files = |text: &str| Files::from([("main.tf".to_owned(), text.to_owned())]);
    let mut bench = Bench::own(origin, files(""), files(""), world("secret"));
    assert!(!bench.is_worth_storing());
    bench.edit("first");
    let change = Change {
        world: Some(world("secret, later")),
        messages: vec![Message::error("secret", "")],
        ..apply_of(&bench)
    };
    bench.record("state rm secret".into(), &[(0, change)]);
    bench.edit("second");
    bench.go_to(0);
    for draft in [bench.to_draft(), bench.for_link().to_draft()] {
        assert!(!draft.contains("secret"), "{draft}");
        let mut back = Bench::from_draft(&draft, &[]).unwrap();
        assert!(back.origin().unwrap().state_left_out);
        assert_eq!(back.files()["main.tf"], "first");
        back.go_to(1);
        assert_eq!(back.files()["main.tf"], "second");
    }
}

#[test]
fn a_state_pasted_into_a_file_is_left_out() {
    let mut bench = staged_bench();
    bench.edit(r#"{"version": 4, "serial": 1, "lineage": "secret", "resources": []}"#);
    assert_eq!(bench.withheld_file().unwrap(), "names.tf");
    assert!(!bench.to_draft().contains("secret"));
}

#[test]
fn one_text_cannot_stand_for_gigabytes() {
    let mut draft: Value = serde_json::from_str(&staged_bench().to_draft()).unwrap();
    draft["texts"][0] = "x".repeat(1_000_000).into();
    draft["moments"][0]["sides"][0]["edited"] = vec![json!(["main.tf", 0]); 2_000].into();
    let opened = Bench::from_draft(&draft.to_string(), &[]);
    assert_eq!(opened.err(), Some(Unreadable::TooLarge));
}

#[test]
fn a_draft_with_any_one_value_replaced_is_refused_or_safe() {
    fn pointers(value: &Value, at: String, found: &mut Vec<String>) {
        for (position, item) in value.as_array().into_iter().flatten().enumerate() {
            pointers(item, format!("{at}/{position}"), found);
        }
        for (key, item) in value.as_object().into_iter().flatten() {
            pointers(item, format!("{at}/{key}"), found);
        }
        found.push(at);
    }
    let (mut opened, mut refused) = (0, 0);
    for bench in [worked_bench(), own_bench(&[("main.tf", "a")])] {
        let draft: Value = serde_json::from_str(&bench.to_draft()).unwrap();
        let mut found = Vec::new();
        pointers(&draft, String::new(), &mut found);
        for pointer in found {
            for value in json!([null, 0, 1, 2, 999, "", "../", [], [[]]])
                .as_array()
                .unwrap()
            {
                let mut changed = draft.clone();
                *changed.pointer_mut(&pointer).unwrap() = value.clone();
                match Bench::from_draft(&changed.to_string(), &[sample("one")]) {
                    Ok(bench) => {
                        use_all_of(bench);
                        opened += 1;
                    }
                    Err(_) => refused += 1,
                }
            }
        }
    }
    assert!(opened > 100 && refused > 100);
}

/// The fixtures are never written again: they stand for what readers have stored and sent.
#[test]
fn a_draft_and_a_link_of_format_2_open_whole() {
    let draft = include_str!("../../../../../tests/formats/draft-2.json");
    let link = include_str!("../../../../../tests/formats/link-2.txt");
    let shared = crate::link::read(link.trim()).unwrap();
    for (text, is_link) in [(draft, false), (&shared, true)] {
        let bench = Bench::from_draft(text, &[]).unwrap();
        assert_eq!(bench.timeline(), ["As you brought it", "You applied"]);
        // The link has only its name, which `fileset` could have seen.
        assert_eq!(bench.files()["notes.md"] == "Ask about délta.\n", !is_link);
        // It takes the workspace, the variable file, the zip and the name in site/ to change nothing else.
        let plan: Planned = ask(Request::Plan(bench.scene(0).unwrap())).unwrap();
        assert_eq!(
            plan.summary.to_string(),
            "Plan: 1 to add, 0 to change, 0 to destroy."
        );
        let kept = bench
            .retain_what_is_read(crate::bench::Destination::Link)
            .bench;
        let mut paths = vec![
            "code.zip",
            "main.tf",
            "notes.md",
            "prod.tfvars",
            "site/index.html",
        ];
        paths.retain(|path| is_link || *path != "notes.md");
        assert_eq!(Vec::from_iter(kept.paths()), paths);
        for path in paths {
            assert_eq!(kept.files()[path], bench.files()[path]);
        }
        assert!(!kept.to_draft().contains("délta"));
    }
}

#[test]
fn a_draft_and_a_link_of_format_1_open_whole() {
    let draft = include_str!("../../../../../tests/formats/draft-1.json");
    let link = include_str!("../../../../../tests/formats/link-1.txt");
    let shared = crate::link::read(link.trim()).unwrap();
    for (text, is_link) in [(draft, false), (&shared, true)] {
        let mut bench = Bench::from_draft(text, &[]).unwrap();
        assert_eq!(
            (bench.is_from_link(), bench.is_touched()),
            (is_link, !is_link)
        );
        assert_eq!(bench.sample().title, "Take out one worker");
        assert_eq!(bench.timeline(), ["Applied", "You applied", "Marked alpha"]);
        assert_eq!(bench.shown_variants(), [0, 1]);
        let (applied, edited) = bench.texts(bench.open_document());
        assert!(edited.contains("délta") && !applied.contains("délta"));
        assert!(bench.scene(0).unwrap().world.cloud.contains("thesis.pdf"));
        assert!(bench.scene(1).unwrap().files["workers.tf"].contains("for_each"));
        let ids = bench.ids(0).unwrap();
        assert!(ids["aws_instance.web[0]"].starts_with("i-"));
        assert_eq!(ids["aws_instance.web[1]"], "");
        bench.go_to(1);
        let apply = bench.side(0).unwrap().apply.as_ref().unwrap();
        let kinds = Vec::from_iter(apply.steps.iter().flatten().map(|step| step.kind));
        assert_eq!(
            kinds,
            [StepKind::Destroy, StepKind::Destroy, StepKind::Create]
        );
    }
}
