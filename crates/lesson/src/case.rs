//! Samples as cases for the oracle, in the format of tests/recorded/README.md.

use crate::read::read_folder;
use crate::{Files, Lesson, Sample, SetupStep, Variant};
use serde_json::json;
use std::collections::BTreeMap;
use std::path::Path;

/// The written files of a case. Samples that would have the same ones share a recording.
#[derive(Debug, PartialEq, Eq)]
pub struct Case {
    /// What the case is, for the `about` of case.json.
    about: String,
    /// The rest of case.json.
    options: serde_json::Value,
    configurations: Files,
}

impl Case {
    /// The case starts at the sample's last apply. Markers are ours alone, and are left out.
    pub fn new(lesson: &Lesson, sample: &Sample, variant: &Variant) -> Self {
        let mut commands = Vec::new();
        let mut changed_outside: BTreeMap<&str, BTreeMap<&str, &str>> = BTreeMap::new();
        for step in &variant.setup {
            match step {
                SetupStep::Apply(_) => {
                    commands.clear();
                    changed_outside.clear();
                }
                SetupStep::Run(words) => commands.push(words),
                SetupStep::Set {
                    object,
                    attribute,
                    value,
                } => {
                    changed_outside
                        .entry(object)
                        .or_default()
                        .insert(attribute, value);
                }
                SetupStep::Mark { .. } => {}
            }
        }

        let mut options = json!({});
        if !sample.flags.is_empty() {
            options["args"] = json!(sample.flags);
        }
        if !commands.is_empty() {
            options["commands"] = json!(commands);
        }
        if commands
            .iter()
            .any(|words| words.starts_with(&["state".into(), "rm".into()]))
        {
            options["unmanaged"] = json!(true);
        }

        let mut configurations = Files::new();
        for (folder, files) in [("before", &variant.applied), ("after", &variant.edited)] {
            let placed = files
                .iter()
                .map(|(path, text)| (format!("{folder}/{path}"), text.clone()));
            configurations.extend(placed);
        }
        if !changed_outside.is_empty() {
            configurations.insert("drift/override.tf".into(), overrides(&changed_outside));
        }

        let style = variant
            .style
            .map(|style| format!(" under {}", style.name()));
        let (title, style) = (&sample.title, style.unwrap_or_default());
        let about = format!(
            "The sample '{title}'{style}, from the lesson {}.",
            lesson.slug
        );
        Self {
            about,
            options,
            configurations,
        }
    }

    /// Every distinct case of the course, each named after the first sample that needs it.
    pub fn all(lessons: &[Lesson]) -> Vec<(String, Self)> {
        let mut cases: Vec<(String, Self)> = Vec::new();
        for lesson in lessons {
            for sample in &lesson.samples {
                for variant in &sample.variants {
                    let case = Self::new(lesson, sample, variant);
                    if !cases.iter().any(|(_, earlier)| earlier.plans_like(&case)) {
                        let style = variant.style.map(|style| style.name().replace('_', "-"));
                        let parts = [Some(lesson.slug.clone()), Some(sample.id.clone()), style];
                        cases.push((
                            parts.into_iter().flatten().collect::<Vec<_>>().join("-"),
                            case,
                        ));
                    }
                }
            }
        }
        cases
    }

    /// Whether one recording serves for both.
    pub fn plans_like(&self, other: &Self) -> bool {
        (&self.options, &self.configurations) == (&other.options, &other.configurations)
    }

    /// Whether the folder holds a recording that was made from these very inputs.
    pub fn is_recorded_in(&self, folder: &Path) -> bool {
        let Ok(mut found) = read_folder(folder) else {
            return false;
        };
        let finished = found.contains_key("plan.json") || found.contains_key("errors.json");
        let Some(Ok(serde_json::Value::Object(mut options))) = found
            .get("case.json")
            .map(|text| serde_json::from_str(text))
        else {
            return false;
        };
        options.remove("about");
        found.retain(|path, _| path.contains('/'));
        finished && self.options.as_object() == Some(&options) && found == self.configurations
    }

    /// The files to write, by their path in the case's folder.
    pub fn files(&self) -> Files {
        let mut options = self.options.clone();
        options["about"] = json!(self.about);
        let mut files = self.configurations.clone();
        files.insert("case.json".into(), format!("{options:#}\n"));
        files
    }
}

/// An override file that gives root resources the values that they were given by hand.
fn overrides(changed: &BTreeMap<&str, BTreeMap<&str, &str>>) -> String {
    let mut text = String::new();
    for (address, attributes) in changed {
        text += &format!("resource \"{}\" {{\n", address.replacen('.', "\" \"", 1));
        for (attribute, value) in attributes {
            text += &format!("  {attribute} = {}\n", value.replace('\n', "\n  "));
        }
        text += "}\n";
    }
    text
}
