//! What the card of an attribute says.

use crate::{engine, files};
use planlab_core::{PlanOptions, Replaces, World};

#[test]
fn only_the_provider_sets_an_id_and_what_it_derives() {
    for (resource_type, attribute) in [
        ("aws_ebs_volume", "id"),
        ("aws_instance", "id"),
        ("aws_instance", "tags_all"),
        ("aws_vpc_security_group_ingress_rule", "id"),
        ("azurerm_managed_disk", "id"),
        ("kubernetes_namespace_v1", "id"),
        ("random_pet", "id"),
        ("terraform_data", "id"),
    ] {
        let card = engine().attribute(resource_type, attribute).unwrap();
        assert_eq!(
            card.replaces,
            Replaces::ReadOnly,
            "{resource_type}.{attribute}"
        );
    }
    let setting_it = files(r#"resource "aws_vpc" "a" { id = "vpc-1" }"#);
    let refused = engine().plan(&setting_it, &World::default(), &PlanOptions::default());
    assert_eq!(refused.err().unwrap()[0].summary, "Invalid or unknown key");
}

#[test]
fn an_id_inside_a_block_is_an_argument() {
    let card = engine()
        .attribute("aws_instance", "launch_template.id")
        .unwrap();
    assert_ne!(card.replaces, Replaces::ReadOnly);
    assert_eq!(card.source, "aws 6.46.0");
}
