//! Holds every lesson to the core, and the core to real Terraform's plan for every sample.

use libtest_mimic::{Arguments, Failed, Trial};
use planlab_core::{Engine, Message, Plan, PlanOptions, Row};
use planlab_lesson::{Block, Case, Claim, Ids, Lesson, Sample, Style, Variant, read_course};
use planlab_providers::Builtin;
use serde_json::Value;
use similar::TextDiff;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

static COURSE: LazyLock<Vec<Lesson>> =
    LazyLock::new(|| read_course(&in_project("lessons")).unwrap_or_else(|error| panic!("{error}")));
static CASES: LazyLock<Vec<(String, Case)>> = LazyLock::new(|| Case::all(&COURSE));

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

fn main() {
    let mut trials = vec![Trial::test(
        "every_recording_has_a_sample",
        every_recording_has_a_sample,
    )];
    for lesson in COURSE.iter() {
        let slug = &lesson.slug;
        for sample in &lesson.samples {
            for variant in &sample.variants {
                let style = variant.style.map(|style| format!("/{}", style.name()));
                let name = format!("{slug}::sample::{}{}", sample.id, style.unwrap_or_default());
                trials.push(Trial::test(name, move || {
                    plans_as_recorded(lesson, sample, variant)
                }));
            }
        }
        trials.extend([
            Trial::test(format!("{slug}::prose"), || prose_is_true(lesson)),
            Trial::test(format!("{slug}::predictions"), || {
                predictions_have_one_answer(lesson)
            }),
            Trial::test(format!("{slug}::tries"), || {
                tries_need_solving_and_can_be_solved(lesson)
            }),
            Trial::test(format!("{slug}::attributes"), || {
                attributes_have_cards(lesson)
            }),
        ]);
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

struct Planned {
    plan: Result<Plan, Vec<Message>>,
    ids: Ids,
}

fn plan(sample: &Sample, variant: &Variant) -> Result<Planned, Failed> {
    let engine = Engine::new(Builtin);
    let setup = variant.run_setup(&engine)?;
    let options =
        PlanOptions::from_flags(&sample.flags).map_err(|errors| format!("{errors:#?}"))?;
    Ok(Planned {
        plan: engine.plan(&variant.edited, &setup.world, &options),
        ids: setup.ids,
    })
}

fn rows(lesson: &Lesson, id: &str, style: Option<Style>) -> Result<(Vec<Row>, Ids), Failed> {
    let sample = lesson.sample(id).unwrap();
    let Planned { plan, ids } = plan(sample, sample.variant(style).unwrap())?;
    Ok((
        plan.map_err(|errors| format!("{id} has no plan: {errors:#?}"))?
            .rows(),
        ids,
    ))
}

fn require(holds: bool, message: String) -> Result<(), Failed> {
    if holds { Ok(()) } else { Err(message.into()) }
}

/// Ids differ between the simulated cloud and the recorder's, so values are not compared here. The
/// core's own run of the recorded cases compares the text, from the recorded state.
fn plans_as_recorded(lesson: &Lesson, sample: &Sample, variant: &Variant) -> Result<(), Failed> {
    let case = Case::new(lesson, sample, variant);
    let (name, _) = CASES
        .iter()
        .find(|(_, other)| other.plans_like(&case))
        .unwrap();
    let folder = in_project("tests/recorded/lessons").join(name);
    require(
        case.is_recorded_in(&folder),
        format!("the recording {name} is missing or out of date; run `cargo xtask record`"),
    )?;

    let recorded = match fs::read_to_string(folder.join("errors.json")) {
        Ok(text) => {
            let errors: Vec<Value> = serde_json::from_str(&text)?;
            let line = |error: &Value| {
                format!("{} {} {}\n", error["summary"], error["file"], error["line"])
            };
            errors.iter().map(line).collect()
        }
        Err(_) => outline(
            &fs::read_to_string(folder.join("plan.json"))?,
            &fs::read_to_string(folder.join("plan.txt"))?,
        )?,
    };
    let planned = match plan(sample, variant)?.plan {
        Ok(plan) => outline(&plan.json(), &plan.text())?,
        Err(errors) => errors
            .iter()
            .map(|error| match &error.place {
                Some(place) => format!("{:?} {:?} {}\n", error.summary, place.file, place.line),
                None => format!("{:?} null null\n", error.summary),
            })
            .collect(),
    };
    let diff = TextDiff::from_lines(&recorded, &planned);
    require(
        recorded == planned,
        diff.unified_diff().header(name, "planlab").to_string(),
    )
}

/// A line for each address: what is done and why, and for an update, to which attributes.
fn outline(plan_json: &str, plan_text: &str) -> Result<String, Failed> {
    let plan: Value = serde_json::from_str(plan_json)?;
    let mut lines = BTreeSet::new();
    // Drift counts where the plan prints it. Elsewhere a real cloud has more than ours, since it
    // echoes a change on related objects: a role's `inline_policy` follows its policies.
    let drift = plan_text
        .contains("Objects have changed outside of Terraform")
        .then_some("resource_drift");
    for section in drift.into_iter().chain(["resource_changes"]) {
        for entry in plan[section].as_array().into_iter().flatten() {
            let change = &entry["change"];
            let forcing = change["replace_paths"].as_array().into_iter().flatten();
            let updated: BTreeSet<&String> = (change["before"].as_object().into_iter().flatten())
                .filter(|(name, value)| {
                    change["actions"][0] == "update" && change["after"][name] != **value
                })
                .map(|(name, _)| name)
                .collect();
            lines.insert(format!(
                "{section} {} {} from {} because {} forced by {:?} updating {updated:?} importing {}\n",
                entry["address"],
                change["actions"],
                entry["previous_address"],
                entry["action_reason"],
                forcing.map(Value::to_string).collect::<BTreeSet<_>>(),
                change["importing"]["id"],
            ));
        }
    }
    Ok(lines.into_iter().collect())
}

fn every_recording_has_a_sample() -> Result<(), Failed> {
    for entry in fs::read_dir(in_project("tests/recorded/lessons"))? {
        let folder = entry?.path();
        require(
            !folder.is_dir() || CASES.iter().any(|(name, _)| folder.ends_with(name)),
            format!(
                "no sample needs {}; run `cargo xtask record`",
                folder.display()
            ),
        )?;
    }
    Ok(())
}

fn prose_is_true(lesson: &Lesson) -> Result<(), Failed> {
    let mut untrue = String::new();
    for statement in &lesson.statements {
        let (rows, ids) = rows(lesson, &statement.sample, statement.style)?;
        if !statement.claim.holds(&rows, &ids) {
            untrue += &format!(
                "lesson.md:{}: not so: {:?}\n",
                statement.line, statement.claim
            );
        }
    }
    require(untrue.is_empty(), untrue)
}

fn predictions_have_one_answer(lesson: &Lesson) -> Result<(), Failed> {
    for block in &lesson.blocks {
        let Block::Prediction(prediction) = block else {
            continue;
        };
        let (rows, ids) = rows(lesson, &prediction.sample, prediction.style)?;
        let right = prediction
            .choices
            .iter()
            .filter(|choice| choice.claim.holds(&rows, &ids));
        let right: Vec<&String> = right.map(|choice| &choice.label).collect();
        require(
            right.len() == 1,
            format!("{} bears out {right:?}", prediction.sample),
        )?;
        for choice in &prediction.choices {
            if let (Ok(label), Claim::Count { number, .. }) =
                (choice.label.parse::<usize>(), &choice.claim)
            {
                require(
                    label == *number,
                    format!("the choice {label} claims {number}"),
                )?;
            }
        }
    }
    Ok(())
}

fn tries_need_solving_and_can_be_solved(lesson: &Lesson) -> Result<(), Failed> {
    for block in &lesson.blocks {
        let Block::Try(attempt) = block else { continue };
        for (sample, solved) in [(&attempt.start, false), (&attempt.solution, true)] {
            let (rows, ids) = rows(lesson, sample, None)?;
            let message = format!("for {sample}, reaching the goal should be {solved}");
            require(attempt.is_solved(&rows, &ids) == solved, message)?;
        }
    }
    Ok(())
}

fn attributes_have_cards(lesson: &Lesson) -> Result<(), Failed> {
    let engine = Engine::new(Builtin);
    // As JSON, every piece of the lesson's HTML is in one string.
    for mention in serde_json::to_string(lesson)?
        .split(r#" data-type=\""#)
        .skip(1)
    {
        let parts: Vec<&str> = mention.splitn(4, r#"\""#).collect();
        let (resource_type, attribute) = (parts[0], parts[2]);
        let card = engine.attribute(resource_type, attribute);
        require(
            card.is_some(),
            format!("{resource_type} has no attribute {attribute}"),
        )?;
    }
    Ok(())
}
