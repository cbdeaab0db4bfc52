//! The inputs that the command takes from the folder and the environment, as Terraform does.

use planlab_core::{Engine, PlanOptions, World};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const ALL_CLEAR: &str = "Nothing in this plan is destroyed.";

const STAGED: &str = r#"variable "stage" { default = "dev" }
resource "terraform_data" "node" { triggers_replace = "${terraform.workspace}-${var.stage}" }"#;

/// The state after an apply, with a lineage that is not planlab's own.
fn state_of(main: &str, options: PlanOptions) -> String {
    let files = BTreeMap::from([("main.tf".to_owned(), main.to_owned())]);
    let engine = Engine::new(planlab_providers::Builtin);
    let applied = engine.apply(&files, &World::default(), &options).unwrap();
    let mut state: Value = serde_json::from_str(&applied.world.state_file()).unwrap();
    state["lineage"] = "real".into();
    state.to_string()
}

fn prod() -> PlanOptions {
    let options = PlanOptions::default().with_workspace("prod");
    options.with_variable_from_environment("stage", "live")
}

struct Project(TempDir);

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        files
            .iter()
            .for_each(|(path, text)| project.write(path, text));
        project
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn run(&self, args: &[&str], environment: &[(&str, &str)]) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_planlab"));
        command
            .current_dir(&self.0)
            .env_clear()
            .envs(environment.iter().copied());
        let output = command.args(args).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    fn explain(&self, flags: &[&str], environment: &[(&str, &str)]) -> Value {
        let printed = self.run(&[&["explain", ".", "--json"], flags].concat(), environment);
        let mut values = serde_json::Deserializer::from_str(&printed).into_iter();
        values.next().unwrap().unwrap()
    }
}

#[track_caller]
fn assert_unchanged(report: Value) {
    assert_eq!(
        (&report["verdict"], &report["changes"], &report["sure"]),
        (&json!(ALL_CLEAR), &json!([]), &json!(true)),
        "{report:#}"
    );
}

#[track_caller]
fn assert_assumes(report: &Value, kind: &str) {
    assert_eq!(
        (&report["assumptions"][0]["kind"], &report["sure"]),
        (&json!(kind), &json!(false)),
        "{report:#}"
    );
    assert!(report["verdict"].as_str().unwrap().contains("depends on"));
}

#[test]
fn the_folders_own_state_is_read() {
    let state = state_of(STAGED, PlanOptions::default());
    let project = Project::new(&[("main.tf", "locals {}"), ("terraform.tfstate", &state)]);
    assert_eq!(
        project.explain(&[], &[])["verdict"],
        "1 is destroyed: the one you removed."
    );
    assert!(
        project
            .run(&["plan", ".", "--no-state"], &[])
            .contains("No changes.")
    );
}

#[test]
fn a_local_backend_says_where_the_state_is() {
    let main =
        format!("{STAGED}\nterraform {{\n backend \"local\" {{ path = \"./a/b.json\" }}\n}}");
    let state = state_of(STAGED, PlanOptions::default());
    assert_unchanged(Project::new(&[("main.tf", &main), ("a/b.json", &state)]).explain(&[], &[]));
}

#[test]
fn each_way_to_name_the_workspace_picks_its_state() {
    const STATE: &str = "terraform.tfstate.d/prod/terraform.tfstate";
    const STAGE: (&str, &str) = ("TF_VAR_stage", "live");
    let project = Project::new(&[("main.tf", STAGED), (STATE, &state_of(STAGED, prod()))]);
    assert_assumes(&project.explain(&[], &[STAGE]), "state");
    assert_unchanged(project.explain(&["--state", STATE], &[STAGE]));
    project.write(".terraform/environment", "other");
    assert_unchanged(project.explain(&[], &[STAGE, ("TF_WORKSPACE", "prod")]));
    assert_unchanged(project.explain(
        &["--workspace", "prod"],
        &[STAGE, ("TF_WORKSPACE", "other")],
    ));
    assert!(
        project
            .run(&["plan", "."], &[])
            .contains("Workspace \"other\" doesn't exist")
    );
    project.write(".terraform/environment", "prod\r\n");
    assert_unchanged(project.explain(&[], &[STAGE]));
}

#[test]
fn a_state_from_elsewhere_leaves_the_workspace_assumed() {
    let project = Project::new(&[
        ("main.tf", STAGED),
        ("pulled.json", &state_of(STAGED, prod())),
    ]);
    let report = project.explain(&["--state", "pulled.json"], &[("TF_VAR_stage", "live")]);
    assert_assumes(&report, "workspace");
    assert_eq!(
        report["assumptions"][0]["addresses"],
        json!(["terraform_data.node"])
    );
    assert_eq!(report["changes"][0]["role"], "unexplained");
    assert_eq!(report["changes"][0]["actions"], json!(["delete", "create"]));
    for form in [&[][..], &["--markdown"]] {
        let printed = project.run(
            &[&["explain", ".", "--state", "pulled.json"], form].concat(),
            &[],
        );
        assert!(
            printed.contains("Assumption") && printed.contains("--workspace"),
            "{printed}"
        );
    }
}

#[test]
fn files_and_flags_win_over_the_environment() {
    let main = "variable \"a\" {}\nvariable \"b\" { type = list(number) }\noutput \"o\" { value = \"${var.a}${var.b[1]}\" }";
    let project = Project::new(&[("main.tf", main), ("terraform.tfvars", "a = \"file\"")]);
    let environment = [
        ("TF_VAR_a", "env"),
        ("TF_VAR_b", "[1, 2]"),
        ("TF_VAR_other", "["),
    ];
    assert!(
        project
            .run(&["plan", "."], &environment)
            .contains("\"file2\"")
    );
}

#[test]
fn without_the_environment_a_default_that_misfits_is_assumed() {
    let engine = Engine::new(planlab_providers::Builtin);
    let files = BTreeMap::from([("main.tf".to_owned(), STAGED.to_owned())]);
    let world = engine
        .read_world(Some(&state_of(STAGED, prod())), None)
        .unwrap();
    let plan = engine
        .plan(
            &files,
            &world,
            &PlanOptions::default().with_workspace("prod"),
        )
        .unwrap();
    assert_eq!(
        plan.explain(None).verdict().headline,
        "1 is destroyed, and nothing shows that you meant it. That depends on the value of var.stage."
    );
}

#[test]
fn variable_files_that_were_not_chosen_are_noticed() {
    let state = state_of(STAGED, PlanOptions::default());
    let project = Project::new(&[("main.tf", STAGED), ("terraform.tfstate", &state)]);
    project.write("terraform.tfvars.example", "stage = \"x\"");
    assert_unchanged(project.explain(&[], &[]));
    project.write("envs/dev.tfvars", "stage = \"dev\"");
    assert_assumes(&project.explain(&[], &[]), "variable_file");
    assert_unchanged(project.explain(&["--var-file", "envs/dev.tfvars"], &[]));
}

#[test]
fn a_remote_state_is_asked_for() {
    let settings = r#"{"version": 3, "backend": {"type": "gcs", "config": {}}}"#;
    for file in [
        ("backend.tf", "terraform {\n backend \"s3\" {}\n}"),
        ("backend.tf", "terraform {\n cloud {}\n}"),
        (".terraform/terraform.tfstate", settings),
        ("terragrunt.hcl", ""),
    ] {
        let project = Project::new(&[("main.tf", STAGED), file]);
        let printed = project.run(&["explain", "."], &[]);
        assert!(
            printed.contains("state pull") && !printed.contains("Plan:"),
            "{printed}"
        );
        assert_assumes(&project.explain(&["--no-state"], &[]), "state");
    }
}

#[test]
fn an_empty_state_file_gets_no_all_clear() {
    let project = Project::new(&[("main.tf", "resource \"terraform_data\" \"a\" {}")]);
    assert_eq!(project.explain(&[], &[])["verdict"], ALL_CLEAR);
    project.write("terraform.tfstate", "");
    assert_assumes(&project.explain(&[], &[]), "state");
    project.write("pulled.json", "\n");
    assert_assumes(&project.explain(&["--state", "pulled.json"], &[]), "state");
}

#[test]
fn from_uses_the_same_variables() {
    let project = Project::new(&[
        ("main.tf", STAGED),
        ("old/main.tf", STAGED),
        ("x.tfvars", "stage = \"x\""),
    ]);
    project.write("new.tf", "variable \"added\" {}");
    let flags = ["--from", "old", "--workspace", "w", "--var", "added=1"];
    assert_unchanged(project.explain(&[&flags[..], &["--var-file", "x.tfvars"]].concat(), &[]));
    assert_unchanged(project.explain(&flags, &[("TF_VAR_stage", "y")]));
}

#[test]
fn paths_are_the_real_ones() {
    let main = r#"output "o" { value = [path.cwd, abspath("x"), file("${path.cwd}/a.txt"), file("~/b.txt")] }"#;
    let project = Project::new(&[
        ("app/main.tf", main),
        ("app/a.txt", "inside"),
        ("b.txt", "at home"),
    ]);
    let root = project
        .0
        .path()
        .canonicalize()
        .unwrap()
        .display()
        .to_string();
    let printed = project.run(&["plan", "app"], &[("HOME", &root)]);
    for part in [
        format!("\"{root}/app\""),
        format!("\"{root}/app/x\""),
        "inside".into(),
        "at home".into(),
    ] {
        assert!(printed.contains(&part), "{printed}");
    }
}

#[test]
fn a_tofu_file_takes_the_place_of_its_namesake() {
    let state = state_of(STAGED, PlanOptions::default());
    let project = Project::new(&[
        ("main.tofu", STAGED),
        ("main.tf", "not read"),
        ("terraform.tfstate", &state),
    ]);
    assert_unchanged(project.explain(&[], &[]));
    assert!(
        project
            .run(&["explain", "."], &[])
            .contains("OpenTofu reads main.tofu")
    );
}

#[test]
fn a_module_must_be_the_one_that_was_downloaded() {
    let manifest = json!({"Modules": [
        {"Key": "m", "Source": "registry.terraform.io/org/m/aws", "Version": "1.2.0", "Dir": ".terraform/modules/m"},
    ]});
    let project = Project::new(&[(".terraform/modules/m/main.tf", STAGED)]);
    project.write(".terraform/modules/modules.json", &manifest.to_string());
    for (source, version, expected) in [
        ("org/m/aws", "~> 1.1", "1 to add"),
        (
            "org/m/aws",
            "2.0.0",
            "Error: Module version requirements have changed",
        ),
        ("other/m/aws", "1.2.0", "Error: Module source has changed"),
    ] {
        project.write(
            "main.tf",
            &format!("module \"m\" {{\nsource = \"{source}\"\nversion = \"{version}\"\n}}"),
        );
        let printed = project.run(&["plan", "."], &[]);
        assert!(printed.contains(expected), "{printed}");
    }
}

#[test]
fn a_local_remote_state_is_read_afresh_and_any_other_is_assumed() {
    let main = r#"data "terraform_remote_state" "net" {
      backend = "local"
      config  = { path = "net/terraform.tfstate" }
    }
    resource "terraform_data" "node" { triggers_replace = data.terraform_remote_state.net.outputs.subnet }"#;
    let network = |subnet| {
        state_of(
            &format!("output \"subnet\" {{ value = \"{subnet}\" }}"),
            PlanOptions::default(),
        )
    };
    let files = BTreeMap::from([
        ("main.tf".into(), main.into()),
        ("net/terraform.tfstate".into(), network("one")),
    ]);
    let applied = Engine::new(planlab_providers::Builtin).apply(
        &files,
        &World::default(),
        &PlanOptions::default(),
    );
    let project = Project::new(&[
        ("main.tf", main),
        ("terraform.tfstate", &applied.unwrap().world.state_file()),
    ]);
    let report = project.explain(&[], &[]);
    assert_assumes(&report, "data_source");
    assert_eq!(
        report["assumptions"][0]["addresses"],
        json!(["terraform_data.node"])
    );
    project.write("net/terraform.tfstate", &network("one"));
    assert_unchanged(project.explain(&[], &[]));
    project.write("net/terraform.tfstate", &network("two"));
    let change = &project.explain(&[], &[])["changes"][0];
    assert_eq!(
        (&change["role"], &change["actions"]),
        (&json!("unexplained"), &json!(["delete", "create"]))
    );
}

#[test]
fn the_environment_can_hold_flags_and_move_the_data_folder() {
    let project = Project::new(&[
        ("main.tf", STAGED),
        ("data/environment", "prod"),
        ("my live.tfvars", "stage = \"live\""),
    ]);
    project.write(
        "terraform.tfstate.d/prod/terraform.tfstate",
        &state_of(STAGED, prod()),
    );
    let flags = (
        "TF_CLI_ARGS_plan",
        "-lock-timeout=5m -var stage=x -var-file='my live.tfvars'",
    );
    assert_unchanged(project.explain(&[], &[("TF_DATA_DIR", "data"), flags]));
}

#[test]
fn an_assumption_that_cannot_destroy_leaves_the_verdict_sure() {
    let main = r#"provider "aws" {
      default_tags { tags = { Stage = terraform.workspace } }
    }
    data "aws_ami" "latest" { owners = ["self"] }
    resource "aws_instance" "web" {
      ami           = data.aws_ami.latest.id
      instance_type = "t3.micro"
      lifecycle { ignore_changes = [ami] }
    }
    resource "terraform_data" "dns" { triggers_replace = aws_instance.web.id }"#;
    let project = Project::new(&[
        ("main.tf", main),
        ("pulled.json", &state_of(main, PlanOptions::default())),
    ]);
    let report = project.explain(&["--state", "pulled.json"], &[]);
    assert_eq!(
        report["assumptions"][0]["addresses"],
        json!(["aws_instance.web"])
    );
    assert_unchanged(report);
    project.write("main.tf", &main.replace("[ami]", "[]"));
    assert_eq!(
        project.explain(&["--state", "pulled.json"], &[])["verdict"],
        "Whether anything is destroyed depends on what data.aws_ami.latest answers."
    );
}

/// As OpenTofu 1.11.5 plans it.
#[test]
fn enabled_switches_a_resource_or_a_module_off() {
    let child = r#"resource "terraform_data" "inner" {}"#;
    let switched = r#"variable "on" {}
resource "terraform_data" "node" {
  lifecycle { enabled = var.on }
}
module "extra" {
  source = "./extra"
  lifecycle { enabled = var.on }
}
output "are_off" { value = terraform_data.node == null && module.extra == null }"#;
    let counted = "variable \"on\" {}\nresource \"terraform_data\" \"node\" { count = 1 }\n\
                   module \"extra\" { source = \"./extra\" }";
    let project = Project::new(&[
        ("main.tf", switched),
        ("extra/main.tf", child),
        ("old/main.tf", counted),
        ("old/extra/main.tf", child),
    ]);
    let plan = |on| project.run(&["plan", ".", "--from", "old", "--var", on], &[]);
    for (on, line) in [
        ("on=true", "node[0] has moved to terraform_data.node"),
        ("on=true", "0 to add, 0 to change, 0 to destroy"),
        ("on=true", "Only OpenTofu has enabled"),
        ("on=false", "(because enabled is false)"),
        ("on=false", "(because module.extra is not in configuration)"),
        ("on=false", "are_off = true"),
        ("on=maybe", "Error: Invalid enabled argument"),
    ] {
        assert!(plan(on).contains(line), "{line}: {}", plan(on));
    }
}
