use crate::{NOTHING, actions, built, engine, files, plan, volume};
use planlab_core::{Outcome, World};

const COUNTED: &str = r#"resource "terraform_data" "web" { count = 2 }"#;
const KEYED: &str = r#"resource "terraform_data" "web" { for_each = toset(["a b", "c"]) }"#;

fn run(main: &str, world: &World, line: &str) -> Outcome {
    engine().run(&files(main), world, line).unwrap()
}

fn after(main: &str, world: World, lines: &[&str]) -> World {
    lines
        .iter()
        .fold(world, |world, line| run(main, &world, line).world.unwrap())
}

#[test]
fn state_mv_takes_addresses_quoted_for_a_shell() {
    let lines = [
        r#"terraform state mv 'terraform_data.web[0]' 'terraform_data.web["a b"]'"#,
        r#"state mv terraform_data.web[1] terraform_data.web[\"c\"]"#,
    ];
    let world = after(KEYED, built(COUNTED), &lines);
    assert_eq!(actions(&plan(KEYED, &world)), NOTHING);
}

#[test]
fn state_mv_moves_a_whole_resource_and_a_whole_module() {
    let world = after(
        COUNTED,
        built(COUNTED),
        &[
            "state mv terraform_data.web module.a.terraform_data.app",
            "state mv module.a module.b[0]",
        ],
    );
    assert_eq!(
        run(COUNTED, &world, "state list").output,
        "module.b[0].terraform_data.app[0]\nmodule.b[0].terraform_data.app[1]\n"
    );
}

#[test]
fn a_dry_run_changes_nothing() {
    let outcome = run(
        COUNTED,
        &built(COUNTED),
        "state rm -dry-run terraform_data.web[1]",
    );
    assert_eq!(
        (&*outcome.output, outcome.world.is_none()),
        ("Would remove terraform_data.web[1]\n", true)
    );
}

#[test]
fn state_rm_leads_to_a_duplicate_and_import_prevents_it() {
    let main = volume(8, "a");
    let lost = after(&main, built(&main), &["state rm aws_ebs_volume.data"]);
    assert_eq!(
        after(&main, lost.clone(), &["apply"]).cloud_objects().len(),
        2
    );

    let import = format!("import aws_ebs_volume.data {}", lost.cloud_objects()[0].id);
    assert_eq!(
        actions(&plan(&main, &after(&main, lost, &[&import]))),
        NOTHING
    );
}

#[test]
fn taint_replaces_until_it_is_undone() {
    let tainted = after(COUNTED, built(COUNTED), &["taint terraform_data.web[1]"]);
    assert_eq!(
        actions(&plan(COUNTED, &tainted)),
        ["DeleteThenCreate terraform_data.web[1]"]
    );
    assert_eq!(
        actions(&plan(
            COUNTED,
            &after(COUNTED, tainted, &["untaint terraform_data.web[1]"])
        )),
        NOTHING
    );
}

#[test]
fn plan_and_apply_take_their_flags() {
    let world = built(COUNTED);
    assert!(
        run(COUNTED, &world, "plan -replace terraform_data.web[0]")
            .output
            .contains("Plan: 1 to add, 0 to change, 1 to destroy.")
    );
    let destroyed = run(
        COUNTED,
        &world,
        "terraform destroy -auto-approve -target=terraform_data.web[0]",
    );
    assert!(
        destroyed
            .output
            .ends_with("Destroy complete! Resources: 1 destroyed.\n")
    );
    assert!(!destroyed.applied_configuration);
    assert_eq!(
        run(COUNTED, &destroyed.world.unwrap(), "state list").output,
        "terraform_data.web[1]\n"
    );
}

#[test]
fn anything_else_is_an_expression_in_the_scope_of_the_configuration() {
    let main = volume(8, "shop") + "locals { twice = aws_ebs_volume.data.size * 2 }";
    assert_eq!(run(&main, &built(&main), "local.twice").output, "16");
    assert_eq!(
        run(&main, &World::default(), "local.twice").output,
        "(known after apply)"
    );
}

#[test]
fn a_wrong_command_names_its_cause() {
    let world = built(COUNTED);
    for (line, summary) in [
        (
            "state mv terraform_data.web[1] terraform_data.web[0]",
            "Invalid target address",
        ),
        (
            "state mv terraform_data.wbe terraform_data.app",
            "Invalid source address",
        ),
        (
            "state mv terraform_data.web random_pet.web",
            "Invalid state move request",
        ),
        (r#"state rm terraform_data.web["a"]"#, "Invalid address"),
        ("state rm 'terraform_data.web", "Unclosed quote"),
        ("state show terraform_data.web", "No such resource instance"),
        (
            "import terraform_data.web[0] x",
            "Resource already managed by Terraform",
        ),
        (
            "plan -refresh-only -destroy",
            "Incompatible plan mode options",
        ),
        ("plan -target", "Failed to parse command-line flags"),
        ("terraform", "There is no command \"\" here"),
    ] {
        assert_eq!(
            engine()
                .run(&files(COUNTED), &world, line)
                .err()
                .expect(line)[0]
                .summary,
            summary,
            "{line}"
        );
    }
}
