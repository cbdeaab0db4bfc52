//! Repairs of code that several environments share, and of keys that rest on an input.

use super::*;
use std::process::Command;

const NAMED: &str = r#"variable "names" {}
resource "terraform_data" "node" {
  count            = length(var.names)
  triggers_replace = var.names[count.index]
}
"#;

const MIGRATE: &str = "migrate . terraform_data.node --write";

fn numbered(prefix: &str) -> String {
    format!(
        "variable \"stage\" {{ default = \"dev\" }}\nresource \"terraform_data\" \"node\" {{\n  \
         count = 3\n  input = {{ name = \"${{{prefix}}}-node-${{count.index}}\" }}\n}}\n"
    )
}

/// The state after an apply, with a lineage that is not planlab's own.
fn state(files: &Files, lineage: &str, options: PlanOptions) -> String {
    let applied = engine().apply(files, &World::default(), &options).unwrap();
    let mut state: serde_json::Value = serde_json::from_str(&applied.world.state_file()).unwrap();
    state["lineage"] = lineage.into();
    state.to_string()
}

fn flag(text: &str) -> PlanOptions {
    PlanOptions::from_flags(&[text.into()]).unwrap()
}

/// Whether it succeeded, and all that it printed.
fn run(folder: &Path, words: &str, exported: &[(&str, &str)]) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_planlab"));
    command.current_dir(folder).args(words.split(' '));
    let done = command
        .env_clear()
        .envs(exported.to_vec())
        .output()
        .unwrap();
    let printed = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
    (done.status.success(), printed)
}

fn prod_and_staging(staging: &str) -> Files {
    let mut files = main_tf(NAMED);
    for (stage, names) in [("prod", r#"["ash", "elm", "oak"]"#), ("staging", staging)] {
        files.insert(format!("{stage}.tfvars"), format!("names = {names}"));
        let applied = state(&files, stage, flag(&format!("-var-file={stage}.tfvars")));
        files.insert(format!("{stage}.tfstate"), applied);
    }
    files
}

const PROD: &str = "--state prod.tfstate --var-file prod.tfvars";
const STAGING: &str = "--env state=staging.tfstate,var-file=staging.tfvars";

#[test]
fn write_refuses_until_every_environment_is_checked_or_skipped() {
    let files = prod_and_staging(r#"["elm", "yew"]"#);
    let folder = on_disk(&files);
    let (is_done, printed) = run(folder.path(), &format!("{MIGRATE} {PROD}"), &[]);
    assert!(!is_done && printed.contains(STAGING), "{printed}");
    assert_eq!(read_files(folder.path()), files);

    let skipping = format!("{MIGRATE} {PROD} --skip staging.tfstate");
    assert!(run(folder.path(), &skipping, &[]).0);
}

#[test]
fn environments_that_disagree_get_commands_of_their_own_and_no_blocks() {
    let folder = on_disk(&prod_and_staging(r#"["elm", "yew"]"#));
    let (is_done, printed) = run(folder.path(), &format!("{MIGRATE} {PROD} {STAGING}"), &[]);
    assert!(is_done, "{printed}");
    for (stage, key) in [("prod", "ash"), ("staging", "elm")] {
        let command = format!(
            "state mv -state={stage}.tfstate 'terraform_data.node[0]' \
             'terraform_data.node[\"{key}\"]'"
        );
        assert!(printed.contains(&command), "{printed}");
    }
    let files = read_files(folder.path());
    assert!(files.values().all(|text| !text.contains("moved {")));
}

#[test]
fn environments_that_agree_share_their_blocks() {
    let folder = on_disk(&prod_and_staging(r#"["ash", "elm"]"#));
    assert!(run(folder.path(), &format!("{MIGRATE} {PROD} {STAGING}"), &[]).0);
    for flags in [PROD.to_owned(), PROD.replace("prod", "staging")] {
        let plan = run(folder.path(), &format!("plan . {flags}"), &[]).1;
        assert!(
            plan.contains("0 to add, 0 to change, 0 to destroy"),
            "{plan}"
        );
    }
}

#[test]
fn other_workspaces_are_checked_without_being_named() {
    let mut files = main_tf(&numbered("terraform.workspace"));
    for name in ["prod", "test"] {
        let applied = state(&files, name, PlanOptions::default().with_workspace(name));
        files.insert(
            format!("terraform.tfstate.d/{name}/terraform.tfstate"),
            applied,
        );
    }
    files.insert(".terraform/environment".into(), "prod".into());
    let (is_done, printed) = run(on_disk(&files).path(), MIGRATE, &[]);
    assert!(is_done, "{printed}");
    for name in ["prod", "test"] {
        let command = format!(
            "TF_WORKSPACE={name} terraform state mv 'terraform_data.node[2]' \
             'terraform_data.node[\"{name}-node-2\"]'"
        );
        assert!(printed.contains(&command), "{printed}");
    }
}

#[test]
fn no_key_is_made_from_an_input_that_was_not_given() {
    let prod = || PlanOptions::default().with_workspace("prod");
    for (prefix, options, input) in [
        ("terraform.workspace", prod(), "TF_WORKSPACE"),
        ("var.stage", flag("-var=stage=prod"), "TF_VAR_stage"),
    ] {
        let mut files = main_tf(&numbered(prefix));
        files.insert("pulled.json".into(), state(&files, "real", options));
        let (folder, words) = (on_disk(&files), format!("{MIGRATE} --state pulled.json"));
        let (is_done, printed) = run(folder.path(), &words, &[]);
        assert!(!is_done && printed.contains(prefix), "{printed}");
        assert_eq!(read_files(folder.path()), files);

        assert!(run(folder.path(), &words, &[(input, "prod")]).0);
        assert!(read_files(folder.path())["main.tf"].contains("node[\"prod-node-0\"]"));
    }
}

#[test]
fn other_callers_of_a_module_are_noticed() {
    let call =
        |names| format!("module \"pool\" {{\n  source = \"../pool\"\n  names  = {names}\n}}\n");
    let mut files = Files::from([
        ("pool/main.tf".into(), NAMED.into()),
        (".git/HEAD".into(), "".into()),
    ]);
    for (root, names) in [("prod", r#"["ash", "elm"]"#), ("staging", r#"["elm"]"#)] {
        let mut own = main_tf(&call(names));
        own.insert("../pool/main.tf".into(), NAMED.into());
        files.insert(
            format!("{root}/terraform.tfstate"),
            state(&own, root, PlanOptions::default()),
        );
        files.insert(format!("{root}/main.tf"), call(names));
    }
    let folder = on_disk(&files);
    let words = "migrate prod module.pool.terraform_data.node --write";
    let (is_done, printed) = run(folder.path(), words, &[]);
    assert!(
        !is_done && printed.contains("--env dir=../staging"),
        "{printed}"
    );

    assert!(run(folder.path(), &format!("{words} --env dir=../staging"), &[]).0);
    for root in ["prod", "staging"] {
        let plan = run(folder.path(), &format!("plan {root}"), &[]).1;
        assert!(
            plan.contains("0 to add, 0 to change, 0 to destroy"),
            "{plan}"
        );
    }
}

#[test]
fn a_mistyped_environment_is_refused_by_name() {
    let folder = on_disk(&main_tf(NAMED));
    let (is_done, printed) = run(folder.path(), "moves . --env staging", &[]);
    assert!(!is_done && printed.contains("workspace="), "{printed}");
}

/// The blocks in what `moves` printed that are not comments.
fn count_written(printed: &str) -> usize {
    printed.lines().filter(|line| *line == "moved {").count()
}

#[test]
fn no_index_of_an_edited_list_is_moved_while_an_environment_is_unchecked() {
    let mut files = prod_and_staging(r#"["elm", "yew"]"#);
    files.insert("main.tf".into(), NAMED.replace("node", "server"));
    let moves = |files: &Files, flags: &str| {
        let words = format!("moves . {PROD}{flags}");
        count_written(&run(on_disk(files).path(), &words, &[]).1)
    };
    assert_eq!(moves(&files, ""), 1);
    files.insert("prod.tfvars".into(), r#"names = ["ash", "oak"]"#.into());
    assert_eq!(moves(&files, ""), 0);
    assert_eq!(moves(&files, " --skip staging.tfstate"), 2);
}

#[test]
fn no_index_is_changed_on_the_strength_of_a_default() {
    let before = NAMED.replace(
        "{}",
        "{\n  type = list(string)\n  default = [\"elm\", \"oak\"]\n}",
    );
    let names = flag(r#"-var=names=["ash","elm","oak"]"#);
    let applied = state(&main_tf(&before), "prod", names);
    let mut files = main_tf(&before.replace("node", "server"));
    files.insert("terraform.tfstate".into(), applied);
    let folder = on_disk(&files);
    let moves = |exported| count_written(&run(folder.path(), "moves .", exported).1);
    assert_eq!(moves(&[]), 0);
    assert_eq!(moves(&[("TF_VAR_names", r#"["elm", "oak"]"#)]), 2);
}

#[test]
fn a_list_that_an_unknown_workspace_shortens_is_not_moved() {
    let before = NAMED.replace("variable \"names\" {}\n", "").replace(
        "var.names",
        r#"{ default = ["ash"], prod = ["ash", "elm"] }[terraform.workspace]"#,
    );
    let applied = state(
        &main_tf(&before),
        "prod",
        PlanOptions::default().with_workspace("prod"),
    );
    let mut files = main_tf(&before.replace("node", "server"));
    files.insert("pulled.json".into(), applied);
    let folder = on_disk(&files);
    let moves =
        |exported| count_written(&run(folder.path(), "moves . --state pulled.json", exported).1);
    assert_eq!((moves(&[]), moves(&[("TF_WORKSPACE", "prod")])), (0, 1));
}
