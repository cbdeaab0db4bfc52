//! The command still makes the repairs that real Terraform judged, on a slice of the generated cases.

use super::*;
use serde_json::Value;
use std::process::Command;

fn cases() -> Vec<Value> {
    let lines = include_str!("../../../../tests/recorded/generated-repairs.jsonl").lines();
    lines.map(|it| serde_json::from_str(it).unwrap()).collect()
}

fn files(value: &Value) -> Files {
    serde_json::from_value(value.clone()).unwrap()
}

/// Comments and blank lines can be reworded without asking Terraform again.
fn code(files: Files) -> Files {
    let is_code = |line: &&str| !line.is_empty() && !line.starts_with('#');
    let bare = |text: String| Vec::from_iter(text.lines().filter(is_code)).join("\n");
    let all = files.into_iter().map(|(path, text)| (path, bare(text)));
    all.filter(|(path, text)| path.ends_with(".tf") && !text.is_empty())
        .collect()
}

#[test]
fn each_generated_case_is_repaired_as_it_was_recorded() {
    for case in cases() {
        let (folder, mut commands) = (on_disk(&files(&case["given"])), Vec::new());
        for step in case["steps"].as_array().unwrap() {
            let root = folder.path().join(step["root"].as_str().unwrap());
            let words: Vec<String> = serde_json::from_value(step["arguments"].clone()).unwrap();
            let mut command = Command::new(env!("CARGO_BIN_EXE_planlab"));
            command.current_dir(&root).args(&words).env_clear();
            let done = command.envs(files(&step["exported"])).output().unwrap();
            let told = String::from_utf8(done.stderr).unwrap();
            let is_command = |line: &&str| {
                (line.starts_with("terraform ") || line.starts_with("TF_WORKSPACE="))
                    && line.contains("state mv")
            };
            commands.extend(told.lines().filter(is_command).map(Value::from));
            if words[0] == "moves" {
                fs::write(root.join("moved.tf"), done.stdout).unwrap();
            }
        }
        let name = &case["name"];
        assert_eq!(
            code(read_files(folder.path())),
            code(files(&case["code"])),
            "{name}"
        );
        assert_eq!(Value::from(commands), case["commands"], "{name}");
    }
}

#[test]
fn terraform_found_no_harm_and_nine_in_ten_repaired() {
    let cases = cases();
    let count = |grade| cases.iter().filter(|it| it["grade"] == grade).count();
    assert_eq!(count("harmful"), 0);
    assert!(count("repaired") >= 30 && count("repaired") >= 9 * count("missed"));
}
