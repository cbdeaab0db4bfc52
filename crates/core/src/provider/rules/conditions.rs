//! The rules behind attributes that replace only sometimes.

use super::{Members, Types, covers, spelling};
use crate::provider::Request;
use crate::value::Value;

pub struct Condition {
    types: Types,
    members: Members,
    pub sentence: &'static str,
    /// Given the attribute's old and new values.
    pub replaces: fn(&Request, &Value, &Value) -> bool,
}

const CONDITIONS: &[Condition] = &[
    Condition {
        types: "aws_instance",
        members: "user_data user_data_base64",
        sentence: "Only with user_data_replace_on_change = true. Otherwise the instance is \
                   stopped, changed and started.",
        replaces: |request, _, _| is_on(request.configured, "user_data_replace_on_change"),
    },
    Condition {
        types: "aws_vpc",
        members: "instance_tenancy",
        sentence: "Always, except from \"dedicated\" to \"default\".",
        replaces: |_, old, new| {
            (old.as_str(), new.as_str()) != (Some("dedicated"), Some("default"))
        },
    },
    Condition {
        types: "aws_vpc_security_group_ingress_rule aws_vpc_security_group_egress_rule",
        members: "cidr_ipv4 cidr_ipv6 prefix_list_id referenced_security_group_id",
        sentence: "Only when the rule changes from one kind of source or destination to another.",
        replaces: |_, old, new| old.is_null() != new.is_null(),
    },
    Condition {
        types: "aws_instance",
        members: "instance_type",
        sentence: "Only between ARM and x86 types. Otherwise the instance is stopped, changed and \
                   started.",
        replaces: |_, old, new| {
            old.as_str()
                .zip(new.as_str())
                .is_some_and(|(old, new)| is_arm(old) != is_arm(new))
        },
    },
    Condition {
        types: "azurerm_storage_account",
        members: "account_replication_type",
        sentence: "Only between a zone-redundant type, such as ZRS, and one that is not.",
        replaces: |_, old, new| {
            let [old, new] = [old, new].map(|kind| kind.as_str().map(|kind| kind.contains('Z')));
            new.is_some() && old != new
        },
    },
    Condition {
        types: "kubernetes_config_map kubernetes_config_map_v1 kubernetes_secret \
                kubernetes_secret_v1",
        members: "data binary_data",
        sentence: "Only when the object is immutable.",
        replaces: |request, _, _| is_on(request.prior, "immutable"),
    },
    Condition {
        types: "kubernetes_persistent_volume_claim kubernetes_persistent_volume_claim_v1",
        members: "spec.resources.requests",
        sentence: "Only when the storage is made smaller.",
        replaces: |_, old, new| {
            let [old, new] =
                [old, new].map(|requests| spelling::quantity(requests.text("storage")?));
            new.is_some() && new < old
        },
    },
    Condition {
        types: "random_*",
        members: "keepers",
        sentence: "Whenever a keeper changes, but for adding one that is null.",
        replaces: |_, old, new| {
            let mut added = new.fields().into_iter().flatten();
            let mut held = old.fields().into_iter().flatten();
            !new.is_known()
                || held.any(|(key, keeper)| new.get(key) != Some(keeper))
                || added.any(|(key, keeper)| old.get(key).is_none() && !keeper.is_null())
        },
    },
];

/// A `g` after the generation, as in `t4g.micro`, stands for Graviton.
fn is_arm(instance_type: &str) -> bool {
    let features = instance_type.split_once(|letter: char| letter.is_ascii_digit());
    instance_type.starts_with("a1.")
        || features.is_some_and(|(_, features)| features.starts_with('g'))
}

fn is_on(object: &Value, name: &str) -> bool {
    object.field(name).as_bool() == Some(true)
}

pub fn condition(type_name: &str, dotted: &str) -> Option<&'static Condition> {
    CONDITIONS
        .iter()
        .find(|rule| covers(rule.types, rule.members, type_name, dotted))
}
