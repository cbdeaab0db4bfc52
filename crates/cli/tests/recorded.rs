//! Holds the command to every plan recorded from real Terraform: one test for each case and measure.

use libtest_mimic::{Arguments, Failed, Trial};
use serde_json::{Value, json};
use similar::TextDiff;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

type Measure = fn(&Case) -> Result<(), Failed>;

#[derive(Clone)]
struct Case(PathBuf);

impl Case {
    fn has(&self, file: &str) -> bool {
        self.0.join(file).exists()
    }

    fn text(&self, file: &str) -> String {
        fs::read_to_string(self.0.join(file)).unwrap()
    }

    fn json(&self, file: &str) -> Value {
        serde_json::from_str(&self.text(file)).unwrap()
    }

    fn plan(&self, prior: &[(&str, &str)], extra: &[&str]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_planlab"));
        command
            .current_dir(&self.0)
            .args(["plan", "after"])
            .args(extra);
        for (flag, file) in prior.iter().filter(|(_, file)| self.has(file)) {
            command.args([flag, file]);
        }
        for arg in self.json("case.json")["args"]
            .as_array()
            .into_iter()
            .flatten()
        {
            command.arg(format!("-{}", arg.as_str().unwrap()));
        }
        command.output().unwrap()
    }

    fn plan_from_recorded_state(&self, extra: &[&str]) -> Output {
        self.plan(
            &[("--state", "before.tfstate"), ("--cloud", "cloud.tfstate")],
            extra,
        )
    }

    fn measures(&self) -> Vec<(&'static str, Measure)> {
        if self.has("errors.json") {
            return vec![("errors", errors)];
        }
        let mut measures: Vec<(_, Measure)> =
            vec![("actions", actions), ("text", text), ("json", whole_json)];
        let options = self.json("case.json");
        // A newer provider's first refresh reads attributes that the recorded state lacks.
        measures.retain(|(name, _)| *name != "json" || options["applied_with"].is_null());
        let is_modelled = options["commands"].as_array().is_none_or(Vec::is_empty)
            && options["simulate"] != false;
        if self.has("before.tfstate") && !self.has("cloud.tfstate") && is_modelled {
            measures.push(("simulated", simulated));
        }
        measures
    }
}

fn printed(output: Output) -> Result<String, Failed> {
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() {
        Ok(stdout)
    } else {
        Err(format!("refused:\n{stdout}{stderr}").into())
    }
}

fn same(recorded: &str, planned: &str) -> Result<(), Failed> {
    if recorded == planned {
        return Ok(());
    }
    Err(TextDiff::from_lines(recorded, planned)
        .unified_diff()
        .header("terraform", "planlab")
        .to_string()
        .into())
}

fn action_lines(plan: &Value) -> String {
    let line = |entry: &Value| {
        let mut paths: Vec<_> = entry["change"]["replace_paths"]
            .as_array()
            .into_iter()
            .flatten()
            .map(Value::to_string)
            .collect();
        paths.sort();
        let (address, actions) = (&entry["address"], &entry["change"]["actions"]);
        format!(
            "{address} {actions} from={} reason={} paths={paths:?}\n",
            entry["previous_address"], entry["action_reason"]
        )
    };
    plan["resource_changes"]
        .as_array()
        .into_iter()
        .flatten()
        .map(line)
        .collect()
}

fn same_actions(case: &Case, output: Output) -> Result<(), Failed> {
    same(
        &action_lines(&case.json("plan.json")),
        &action_lines(&serde_json::from_str(&printed(output)?)?),
    )
}

fn actions(case: &Case) -> Result<(), Failed> {
    same_actions(case, case.plan_from_recorded_state(&["--json"]))
}

fn simulated(case: &Case) -> Result<(), Failed> {
    same_actions(case, case.plan(&[("--from", "before")], &["--json"]))
}

fn text(case: &Case) -> Result<(), Failed> {
    same(
        case.text("plan.txt").trim_matches('\n'),
        printed(case.plan_from_recorded_state(&[]))?.trim_matches('\n'),
    )
}

/// The recorder keeps a number only as precisely as a float does. plan.txt has every digit.
fn rounded(value: Value) -> Value {
    match value {
        Value::Number(number) => number.as_f64().into(),
        Value::Array(items) => items.into_iter().map(rounded).collect(),
        Value::Object(fields) => fields
            .into_iter()
            .map(|(key, field)| (key, rounded(field)))
            .collect(),
        other => other,
    }
}

/// Every value, but for resource identities, which the provider data does not describe.
fn whole_json(case: &Case) -> Result<(), Failed> {
    let recorded_part = |mut plan: Value| {
        for list in ["resource_drift", "resource_changes"] {
            for entry in plan[list].as_array_mut().into_iter().flatten() {
                // Terraform lists these in the order of their hashes.
                if let Some(Value::Array(paths)) = entry["change"].get_mut("replace_paths") {
                    paths.sort_by_key(Value::to_string);
                }
                entry["change"]
                    .as_object_mut()
                    .unwrap()
                    .retain(|key, _| !key.ends_with("_identity"));
            }
        }
        format!(
            "{:#}\n",
            rounded(json!([
                plan["resource_drift"],
                plan["resource_changes"],
                plan["output_changes"]
            ]))
        )
    };
    let planned = serde_json::from_str(&printed(case.plan_from_recorded_state(&["--json"]))?)?;
    same(
        &recorded_part(case.json("plan.json")),
        &recorded_part(planned),
    )
}

/// A syntax error only has to be on the same line, since the two parsers word theirs differently.
fn errors(case: &Case) -> Result<(), Failed> {
    let output = case.plan_from_recorded_state(&["--json"]);
    let (recorded, report) = (
        case.json("errors.json"),
        serde_json::from_slice::<Value>(&output.stdout)?,
    );
    let is_syntax = case
        .0
        .file_name()
        .unwrap()
        .to_string_lossy()
        .starts_with("syntax-");
    let kind = |error: &Value| {
        error["summary"]
            .as_str()
            .unwrap()
            .split(':')
            .next()
            .map(str::to_owned)
    };
    let agree = |found: &Value, error: &Value| {
        let place = (
            &found["range"]["filename"],
            &found["range"]["start"]["line"],
        );
        (error["file"].is_null() || (&error["file"], &error["line"]) == place)
            && (is_syntax || kind(error) == kind(found))
    };
    let mut found = report["diagnostics"].as_array().into_iter().flatten();
    if output.status.code() == Some(1)
        && found.any(|found| {
            recorded
                .as_array()
                .unwrap()
                .iter()
                .any(|error| agree(found, error))
        })
    {
        return Ok(());
    }
    Err(format!(
        "terraform refused with {recorded:#}\nplanlab said {:#}",
        report["diagnostics"]
    )
    .into())
}

fn cases_under(folder: &Path) -> Vec<PathBuf> {
    if folder.join("case.json").exists() {
        return vec![folder.to_owned()];
    }
    let mut entries: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .collect();
    entries.sort();
    entries
        .iter()
        .flat_map(|entry| cases_under(entry))
        .collect()
}

fn main() {
    // Cases recorded elsewhere, such as generated ones, can be run in place of the project's.
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/recorded");
    let root = std::env::var_os("PLANLAB_CASES").map_or(own, PathBuf::from);
    let mut trials = Vec::new();
    for folder in cases_under(&root) {
        let (name, case) = (
            folder.strip_prefix(&root).unwrap().display().to_string(),
            Case(folder),
        );
        for (measure, run) in case.measures() {
            let case = case.clone();
            trials.push(Trial::test(format!("{name}::{measure}"), move || {
                run(&case)
            }));
        }
    }
    assert!(!trials.is_empty(), "no cases under {}", root.display());
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
