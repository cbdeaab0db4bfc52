//! `migrate --write` changes all files or none, and no stream that fails makes the command abort.

use super::*;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Output};
use tempfile::TempDir;

const MIGRATE: &str = "planlab migrate . terraform_data.web --write";
const MARKER: &str = "planlab-unfinished.tf";

/// A migration changes both files, of which the second is the larger.
fn folder() -> TempDir {
    let mut files = main_tf(&counted(
        r#"["a", "b"]"#,
        "input = local.names[count.index]",
    ));
    let output = "output \"ids\" { value = terraform_data.web[*].id }\n";
    files.insert("outputs.tf".into(), "# filler\n".repeat(2000) + output);
    let state = applied(&files).state_file();
    files.insert("terraform.tfstate".into(), state);
    on_disk(&files)
}

fn shell(folder: &TempDir, line: &str) -> Output {
    let script = format!("planlab() {{ \"$0\" \"$@\"; }}; {line}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_planlab")]);
    command.current_dir(folder).output().unwrap()
}

fn visible(folder: &TempDir) -> Files {
    let mut files = read_files(folder.path());
    files.retain(|name, _| !name.starts_with('.'));
    files
}

#[test]
fn a_write_that_fails_changes_nothing() {
    let folder = folder();
    let before = read_files(folder.path());
    let output = shell(&folder, &format!("trap '' XFSZ; ulimit -f 8; {MIGRATE}"));
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(read_files(folder.path()), before);
}

#[test]
fn a_process_that_dies_while_writing_changes_nothing() {
    let folder = folder();
    let before = visible(&folder);
    let output = shell(&folder, &format!("ulimit -c 0; ulimit -f 8; {MIGRATE}"));
    assert!(!output.status.success());
    assert_eq!(visible(&folder), before);

    assert!(shell(&folder, MIGRATE).status.success());
    assert!(read_files(folder.path()).keys().eq(before.keys()));
}

#[test]
fn a_run_that_died_between_two_renames_blocks_plans_until_it_is_finished() {
    let (done, stopped) = (folder(), folder());
    assert!(shell(&done, MIGRATE).status.success());
    let (mut files, wanted) = (read_files(stopped.path()), read_files(done.path()));
    let marker = "planlab was stopped while it changed the files below. Run the same planlab \
                  migrate --write again to finish.\nmain.tf\noutputs.tf\n";
    files.extend([
        ("main.tf".into(), wanted["main.tf"].clone()),
        (
            ".outputs.tf.planlab-old".into(),
            files["outputs.tf"].clone(),
        ),
        (
            ".outputs.tf.planlab-new".into(),
            wanted["outputs.tf"].clone(),
        ),
        (MARKER.into(), marker.into()),
    ]);
    let stopped = on_disk(&files);
    let refusal = shell(&stopped, "planlab plan .").stderr;
    assert!(String::from_utf8(refusal).unwrap().contains(MARKER));
    assert!(shell(&stopped, MIGRATE).status.success());
    assert_eq!(read_files(stopped.path()), wanted);

    files.insert("outputs.tf".into(), "# Typed since.\n".into());
    let edited = on_disk(&files);
    assert_eq!(shell(&edited, MIGRATE).status.code(), Some(1));
    assert_eq!(read_files(edited.path()), files);
}

#[test]
fn permissions_and_links_are_kept() {
    let folder = folder();
    let path = |name| folder.path().join(name);
    fs::set_permissions(path("outputs.tf"), Permissions::from_mode(0o640)).unwrap();
    fs::rename(path("main.tf"), path("main.source")).unwrap();
    symlink("main.source", path("main.tf")).unwrap();
    assert!(shell(&folder, MIGRATE).status.success());
    assert!(path("main.tf").is_symlink());
    assert!(visible(&folder)["main.source"].contains("for_each"));
    let mode = fs::metadata(path("outputs.tf"))
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o777, 0o640);
}

#[test]
fn a_full_standard_error_changes_no_exit_code() {
    for (line, code) in [
        ("plan . --target terraform_data.web", 0),
        ("plan missing", 1),
        ("plan . >/dev/full", 1),
        ("explain missing", 1),
        ("moves .", 0),
        ("migrate . terraform_data.web", 0),
        ("migrate . terraform_data.web --write", 0),
        ("console . </dev/null", 1),
        ("nonsense", 2),
    ] {
        let output = shell(&folder(), &format!("planlab {line} 2>/dev/full"));
        assert_eq!(output.status.code(), Some(code), "{line}");
    }
}

#[test]
fn a_reader_that_has_gone_is_no_failure() {
    let (folder, (reader, writer)) = (folder(), std::io::pipe().unwrap());
    drop(reader);
    let status = Command::new(env!("CARGO_BIN_EXE_planlab"))
        .args(["migrate", ".", "terraform_data.web"])
        .current_dir(&folder)
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .status();
    assert_eq!(status.unwrap().code(), Some(0));
}
