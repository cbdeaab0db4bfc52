use super::*;
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const BY_NAME: &str = "input = local.names[count.index]";

fn folder(before: &str, edited: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(
        folder.path().join("state"),
        applied(&main_tf(before)).state_file(),
    )
    .unwrap();
    fs::write(folder.path().join("main.tf"), edited).unwrap();
    folder
}

/// The exit code and standard output.
fn run(folder: &TempDir, words: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_planlab"));
    command
        .current_dir(folder)
        .args(words.split(' '))
        .args(["--state", "state"]);
    let output = command.output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
    )
}

fn main_text(folder: &TempDir) -> String {
    fs::read_to_string(folder.path().join("main.tf")).unwrap()
}

#[test]
fn moves_prints_only_blocks() {
    let before = counted(r#"["a", "b"]"#, BY_NAME);
    let blocks = "\nmoved {\n  from = terraform_data.web\n  to   = terraform_data.app\n}\n";
    assert_eq!(
        run(&folder(&before, &before.replace("web", "app")), "moves ."),
        (0, blocks.into())
    );
    assert_eq!(
        run(&folder(&before, &counted(r#"["b"]"#, BY_NAME)), "moves ."),
        (0, String::new())
    );
}

#[test]
fn migrate_changes_files_only_when_told_to() {
    let text = format!("\u{feff}{}", counted(r#"["a", "b"]"#, BY_NAME).trim_end());
    let folder = folder(&text, &text);
    let (_, diff) = run(&folder, "migrate . terraform_data.web");
    assert!(diff.starts_with("--- a/main.tf\n+++ b/main.tf\n"));
    assert!(diff.contains("-  count = length(local.names)\n+  for_each = toset(local.names)\n"));
    assert_eq!(
        run(&folder, "migrate . terraform_data.wbe --write"),
        (1, String::new())
    );
    assert_eq!(main_text(&folder), text);

    assert_eq!(run(&folder, "migrate . terraform_data.web --write").0, 0);
    assert!(main_text(&folder).starts_with("\u{feff}locals"));
    assert!(
        run(&folder, "plan .")
            .1
            .contains("0 to add, 0 to change, 0 to destroy")
    );
}
