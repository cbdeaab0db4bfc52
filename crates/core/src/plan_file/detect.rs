//! Tells apart the files that people mistake for a plan or a state.

use crate::diagnostic::{Diagnostic, Result};
use crate::report::FileKind;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

pub const PLAN_PARTS: [&str; 4] = [
    "resource_changes",
    "planned_values",
    "output_changes",
    "resource_drift",
];

const PLAN_PHRASES: [&str; 5] = [
    "will perform the following actions",
    "used the selected providers to generate",
    "Your infrastructure matches the configuration",
    "Changes to Outputs:",
    " to change, ",
];

const MAKE_PLAN: &str =
    "Run terraform plan -out=tfplan, and then terraform show -json tfplan > plan.json.";
const MAKE_STATE: &str = "Run terraform state pull > state.json in the configuration's folder.";

pub fn kind_of(bytes: &[u8]) -> FileKind {
    match bytes {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=255, 0, 1..=255, 0, ..] => {
            return FileKind::Utf16;
        }
        // A zip's first entry has its name's length at byte 26, and the name at 30.
        [b'P', b'K', 3, 4, ..]
            if bytes.get(26..28) == Some(&[6, 0]) && bytes.get(30..36) == Some(b"tfplan") =>
        {
            return FileKind::BinaryPlan;
        }
        _ => {}
    }
    let Ok(text) = text(bytes) else {
        return FileKind::Other;
    };
    let mut documents =
        serde_json::Deserializer::from_str(text).into_iter::<BTreeMap<String, &RawValue>>();
    let first = match documents.next() {
        None => return FileKind::Empty,
        Some(Ok(first)) => first,
        Some(Err(_)) if !text.trim_start().starts_with('{') && text.lines().any(is_from_a_plan) => {
            return FileKind::PlanText;
        }
        Some(Err(_)) => return FileKind::Other,
    };
    let has = |keys: &[&str]| keys.iter().any(|key| first.contains_key(*key));
    match first
        .get("version")
        .and_then(|version| version.get().parse::<u64>().ok())
    {
        _ if has(&["@level", "@message"]) => FileKind::PlanLog,
        _ if has(&["encrypted_data"]) => FileKind::Encrypted,
        _ if has(&PLAN_PARTS) => FileKind::Plan,
        None if has(&["format_version"]) && (has(&["values"]) || first.len() == 1) => {
            FileKind::ShownState
        }
        Some(..=3) if has(&["backend"]) => FileKind::BackendSettings,
        Some(..=3) if has(&["modules", "serial", "lineage", "terraform_version"]) => {
            FileKind::OldState
        }
        Some(4..) if has(&["resources", "serial", "lineage", "terraform_version"]) => {
            FileKind::State
        }
        _ => FileKind::Other,
    }
}

/// A configuration may quote a plan in a comment or a string.
fn is_from_a_plan(line: &str) -> bool {
    PLAN_PHRASES.iter().any(|phrase| line.contains(phrase))
        && !line.contains(['#', '"', '='])
        && !line.contains("//")
}

fn text(bytes: &[u8]) -> std::result::Result<&str, std::str::Utf8Error> {
    str::from_utf8(bytes).map(|text| text.trim_start_matches('\u{feff}'))
}

/// Text of no known kind is let through, for its reader to say where it goes wrong.
pub fn text_of(bytes: &[u8], wanted: FileKind) -> Result<&str> {
    crate::oversized::check_bytes(bytes.len())?;
    let found = kind_of(bytes);
    let (noun, make) = if wanted == FileKind::Plan {
        ("plan", MAKE_PLAN)
    } else {
        ("state", MAKE_STATE)
    };
    let (what, hint) = match (found, text(bytes)) {
        (FileKind::Empty, Ok(text)) if wanted == FileKind::State => return Ok(text),
        (_, Ok(text)) if found == wanted || found == FileKind::Other => return Ok(text),
        (FileKind::Utf16, _) => (
            "UTF-16 text, which Windows PowerShell's > writes",
            match wanted {
                FileKind::Plan => {
                    "Save it as UTF-8: terraform show -json tfplan | Out-File -Encoding utf8 \
                     plan.json"
                }
                _ => "Save it as UTF-8: terraform state pull | Out-File -Encoding utf8 state.json",
            },
        ),
        (FileKind::BinaryPlan, _) if wanted == FileKind::Plan => (
            "a binary plan, from terraform plan -out",
            "Run terraform show -json tfplan > plan.json, with this file's name for tfplan.",
        ),
        (FileKind::BinaryPlan, _) => ("a binary plan, from terraform plan -out", make),
        (FileKind::Plan, _) => ("a plan, from terraform show -json", make),
        (FileKind::State, _) => ("a state file", make),
        (FileKind::PlanText, _) => (
            "the text that terraform plan prints, which leaves most values out",
            make,
        ),
        (FileKind::PlanLog, _) => (
            "the log stream of terraform plan -json, which holds no values",
            make,
        ),
        (FileKind::ShownState, _) => (
            "terraform show -json of a state, which it prints when it is given no plan",
            make,
        ),
        (FileKind::OldState, _) if wanted == FileKind::State => (
            "a state of version 3 or older, from before Terraform 0.12",
            "Apply once with Terraform 0.12 or 0.13, which writes version 4, and then run \
             terraform state pull > state.json.",
        ),
        (FileKind::OldState, _) => ("a state of version 3 or older", make),
        (FileKind::BackendSettings, _) => (
            "the file in .terraform that only says where the state is kept",
            make,
        ),
        (FileKind::Encrypted, _) => (
            "encrypted by OpenTofu",
            match wanted {
                FileKind::Plan => "Run tofu show -json tfplan > plan.json.",
                _ => "Run tofu state pull > state.json.",
            },
        ),
        (FileKind::Empty, _) => ("empty", make),
        (FileKind::Other, _) => ("not UTF-8 text", make),
    };
    Err(
        Diagnostic::error(None, format!("This file cannot be read as a {noun}"))
            .detail(format!("It is {what}."))
            .hint(hint),
    )
}

pub fn unreadable_plan(detail: String) -> Diagnostic {
    Diagnostic::error(None, "This file cannot be read as a plan")
        .detail(detail)
        .hint(MAKE_PLAN)
}
