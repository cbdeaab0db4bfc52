use crate::{NOTHING, actions, built, engine, plan, volume};
use planlab_core::{CloudEdit, World};

const ADDRESS: &str = "aws_ebs_volume.data";

fn set(world: &World, attribute: &str, value: &str) -> Result<World, Vec<planlab_core::Message>> {
    let id = world.cloud_objects()[0].id.clone();
    engine().edit_cloud(
        world,
        &CloudEdit::Set {
            resource_type: "aws_ebs_volume".into(),
            id,
            attribute: attribute.into(),
            value: value.into(),
        },
    )
}

fn retagged() -> World {
    set(
        &built(&volume(8, "shop")),
        "tags",
        r#"{ Team = "billing" }"#,
    )
    .unwrap()
}

#[test]
fn drift_shows_in_three_columns_with_the_comparison_that_acts_on_it() {
    let comparison = plan(&volume(8, "shop"), &retagged())
        .compare(ADDRESS)
        .unwrap();
    let tags = comparison
        .attributes
        .iter()
        .find(|attribute| attribute.name == "tags")
        .unwrap();
    let team = |side: &Option<String>| {
        side.as_deref()
            .unwrap()
            .split('"')
            .rev()
            .nth(1)
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        [&tags.configuration, &tags.state, &tags.cloud].map(team),
        ["shop", "shop", "billing"]
    );
    assert!(tags.drifted && tags.changing);
    assert!(
        comparison
            .verdict
            .contains("Configuration against cloud: they differ in tags"),
        "{}",
        comparison.verdict
    );
}

#[test]
fn drift_shows_even_when_the_code_matches_it_and_the_plan_is_empty() {
    let plan = plan(&volume(8, "billing"), &retagged());
    assert_eq!(actions(&plan), NOTHING);
    let drifted: Vec<_> = plan
        .compare(ADDRESS)
        .unwrap()
        .attributes
        .into_iter()
        .filter(|attribute| attribute.drifted)
        .collect();
    assert_eq!(
        drifted
            .iter()
            .map(|attribute| (&*attribute.name, attribute.changing))
            .collect::<Vec<_>>(),
        [("tags", false), ("tags_all", false)]
    );
}

#[test]
fn an_object_deleted_by_hand_is_in_the_state_and_not_in_the_cloud() {
    let world = built(&volume(8, "shop"));
    let delete = CloudEdit::Delete {
        resource_type: "aws_ebs_volume".into(),
        id: world.cloud_objects()[0].id.clone(),
    };
    let plan = plan(
        &volume(8, "shop"),
        &engine().edit_cloud(&world, &delete).unwrap(),
    );
    let comparison = plan.compare(ADDRESS).unwrap();
    assert_eq!(
        (
            comparison.in_configuration,
            comparison.in_state,
            comparison.in_cloud
        ),
        (true, true, false)
    );
    assert_eq!(actions(&plan), ["Create aws_ebs_volume.data"]);
}

#[test]
fn the_cloud_refuses_by_hand_what_it_refuses_terraform() {
    let world = built(&volume(8, "shop"));
    for (attribute, value, summary) in [
        ("size", "4", "A disk cannot be made smaller"),
        ("size", "\"big\"", "Incorrect attribute value type"),
        ("size", "var.size", "Variables not allowed"),
        (
            "availability_zone",
            "\"us-east-1b\"",
            "This cannot be changed",
        ),
    ] {
        assert_eq!(
            set(&world, attribute, value).err().unwrap()[0].summary,
            summary
        );
    }
}

#[test]
fn a_secret_is_masked_in_every_column_and_list() {
    let main = volume(8, "shop").replace("\"shop\"", "sensitive(\"hunter2\")");
    let world = built(&main);
    let show = engine()
        .run(
            &crate::files(&main),
            &world,
            &format!("state show {ADDRESS}"),
        )
        .unwrap();
    let shown = format!(
        "{:?}",
        (
            show.output,
            plan(&main, &world).compare(ADDRESS),
            world.state_objects(),
            world.cloud_objects()
        )
    );
    assert!(
        shown.contains("sensitive") && !shown.contains("hunter2"),
        "{shown}"
    );
}

#[test]
fn a_value_that_becomes_secret_is_masked_on_both_sides_of_its_row() {
    let main = |input| format!("resource \"terraform_data\" \"key\" {{\ninput = {input}\n}}");
    let rows = plan(
        &main("sensitive(\"hunter3\")"),
        &built(&main("\"hunter2\"")),
    )
    .rows();
    let shown = format!("{rows:?}");
    assert!(
        shown.contains("sensitive") && !shown.contains("hunter"),
        "{shown}"
    );
}
