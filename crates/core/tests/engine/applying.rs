use crate::{NOTHING, actions, apply, built, engine, files, plan, volume};
use planlab_core::{Applied, CloudEdit, PlanOptions, World};

fn attempt(main: &str, world: &World) -> Applied {
    engine()
        .apply(&files(main), world, &PlanOptions::default())
        .unwrap()
}

fn steps(applied: &Applied) -> Vec<String> {
    applied
        .steps
        .iter()
        .map(|step| {
            format!(
                "{:?} {}",
                step.kind,
                step.address.trim_start_matches("terraform_data.")
            )
        })
        .collect()
}

fn chain(version: u32, lifecycle: &str) -> String {
    format!(
        r#"
resource "terraform_data" "server" {{
  triggers_replace = terraform_data.subnet.id
  lifecycle {{ {lifecycle} }}
}}
resource "terraform_data" "subnet" {{ triggers_replace = {version} }}"#
    )
}

#[test]
fn dependants_are_destroyed_first_and_created_last() {
    let applied = attempt(&chain(2, ""), &built(&chain(1, "")));
    assert_eq!(
        steps(&applied),
        [
            "Destroy server",
            "Destroy subnet",
            "Create subnet",
            "Create server"
        ]
    );
}

#[test]
fn create_before_destroy_turns_the_whole_chain_around() {
    let first = "create_before_destroy = true";
    let applied = attempt(&chain(2, first), &built(&chain(1, first)));
    assert_eq!(
        steps(&applied),
        [
            "Create subnet",
            "Create server",
            "Destroy server",
            "Destroy subnet"
        ]
    );
    assert_eq!(actions(&plan(&chain(2, first), &applied.world)), NOTHING);
}

#[test]
fn the_same_apply_gives_the_same_state() {
    assert_eq!(
        built(&volume(8, "a")).state_file(),
        built(&volume(8, "a")).state_file()
    );
}

#[test]
fn a_refusal_keeps_what_was_done_and_skips_what_depends_on_it() {
    let old = volume(20, "a") + r#"resource "terraform_data" "gone" {}"#;
    let new =
        volume(10, "a") + r#"resource "terraform_data" "later" { input = aws_ebs_volume.data.id }"#;
    let applied = attempt(&new, &built(&old));
    assert_eq!(applied.errors[0].summary, "A disk cannot be made smaller");
    assert_eq!(
        steps(&applied),
        ["Destroy gone", "Update aws_ebs_volume.data"]
    );
    assert!(applied.steps[1].refusal.is_some());
    assert_eq!(
        actions(&plan(&new, &applied.world)),
        ["Update aws_ebs_volume.data", "Create terraform_data.later"]
    );
}

#[test]
fn a_name_that_is_taken_is_refused() {
    let create = CloudEdit::Create {
        resource_type: "aws_iam_user".into(),
        arguments: r#"name = "ada""#.into(),
    };
    let world = engine().edit_cloud(&World::default(), &create).unwrap();
    let applied = attempt(r#"resource "aws_iam_user" "ada" { name = "ada" }"#, &world);
    assert_eq!(
        applied.errors[0].summary,
        "This aws_iam_user already exists"
    );
    assert_eq!(applied.world.state_objects(), []);
}

#[test]
fn a_marker_lives_and_dies_with_its_object() {
    let world = built(&volume(8, "a"));
    let (id, marker) = (
        world.cloud_objects()[0].id.clone(),
        Some("payroll.db".to_owned()),
    );
    let marked = engine()
        .edit_cloud(
            &world,
            &CloudEdit::Mark {
                resource_type: "aws_ebs_volume".into(),
                id,
                marker: marker.clone(),
            },
        )
        .unwrap();
    let grown = apply(&volume(16, "a"), &marked);
    let reread = engine()
        .read_world(Some(&grown.state_file()), Some(&grown.cloud_file()))
        .unwrap();
    assert_eq!(reread.cloud_objects()[0].marker, marker);

    let replaced = attempt(
        &volume(16, "a").replace("us-east-1a", "us-east-1b"),
        &reread,
    );
    assert_eq!(replaced.steps[0].lost_marker, marker);
    assert_eq!(replaced.world.cloud_objects()[0].marker, None);
}

#[test]
fn a_forgotten_object_stays_in_the_cloud_as_an_orphan() {
    let forget = "removed {\n  from = aws_ebs_volume.data\n  lifecycle { destroy = false }\n}";
    let world = apply(forget, &built(&volume(8, "a")));
    let reread = engine()
        .read_world(Some(&world.state_file()), Some(&world.cloud_file()))
        .unwrap();
    assert_eq!(reread.state_objects(), []);
    assert_eq!(
        reread
            .cloud_objects()
            .iter()
            .map(|object| &object.address)
            .collect::<Vec<_>>(),
        [&None]
    );
}
