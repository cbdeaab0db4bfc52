//! Facts that the probe could not measure, added to a schema as it is read.

use super::Members;
use crate::provider::{AttributeSchema, BlockSchema, OnUpdate, Replace, ReplaceWhen};

pub fn amend(type_name: &str, legacy: bool, block: &mut BlockSchema) {
    if legacy {
        edit(block, "id", |id| {
            id.read_only = Some("Invalid or unknown key")
        });
    }
    // Where an object is, and what Azure calls it, are part of its id.
    let placing = if type_name.starts_with("azurerm_") {
        "location name resource_group_name"
    } else {
        "region"
    };
    edit(block, placing, |attribute| {
        if matches!(attribute.replace.when, ReplaceWhen::Unmeasured) {
            attribute.replace.when = ReplaceWhen::Always;
        }
    });
    match type_name {
        "aws_cloudwatch_event_rule" => edit(block, "is_enabled state", |attribute| {
            attribute.stays = true
        }),
        "aws_default_security_group" | "aws_security_group" => {
            edit(block, "ingress.self egress.self", |attribute| {
                attribute.default = Some(false.into())
            });
        }
        "aws_dynamodb_table" => {
            replaced_only_by(
                block,
                "hash_key local_secondary_index name range_key region",
            );
            edit(
                block,
                "restore_date_time restore_source_name restore_source_table_arn \
                 restore_to_latest_time",
                |attribute| attribute.replace.when = ReplaceWhen::Unmeasured,
            );
            edit(block, "table_class", |attribute| attribute.stays = true);
        }
        "aws_ecs_task_definition" => edit(block, "container_definitions", |attribute| {
            attribute.replace.when = ReplaceWhen::Always
        }),
        "aws_instance" | "aws_spot_instance_request" => {
            edit(block, "credit_specification.cpu_credits", |attribute| {
                attribute.stays = true
            });
        }
        "terraform_data" => {
            edit(block, "id", |id| {
                id.read_only = Some(r#""id" attribute is read-only"#)
            });
            edit(block, "output", |output| {
                output.read_only = Some(r#""output" attribute is read-only"#)
            });
        }
        // All that they compute is made once, so an update keeps it.
        _ if type_name.starts_with("random_") => {
            for attribute in block.attributes.values_mut() {
                attribute.on_update = OnUpdate::Kept;
            }
        }
        _ => {}
    }
}

fn edit(block: &mut BlockSchema, members: Members, change: fn(&mut AttributeSchema)) {
    for dotted in members.split(' ') {
        let Some((first, rest)) = dotted.split_once('.') else {
            block.attributes.get_mut(dotted).map(change);
            continue;
        };
        let as_blocks = block
            .attributes
            .get_mut(first)
            .and_then(|attribute| attribute.as_blocks.as_mut());
        if let Some(nested) = block.blocks.get_mut(first).or(as_blocks) {
            edit(&mut nested.block, rest, change);
        }
    }
}

/// For a type that cannot be planned without a cloud.
fn replaced_only_by(block: &mut BlockSchema, members: Members) {
    fn settle(block: &mut BlockSchema, replaces: &dyn Fn(&str) -> bool) {
        let verdict = |name: &str| Replace {
            when: if replaces(name) {
                ReplaceWhen::Always
            } else {
                ReplaceWhen::Never
            },
            blamed: Vec::new(),
        };
        for (name, attribute) in &mut block.attributes {
            attribute.replace = verdict(name);
        }
        for (name, nested) in &mut block.blocks {
            nested.replace = verdict(name);
            settle(&mut nested.block, &|_| replaces(name));
        }
    }
    settle(block, &|name| {
        members.split(' ').any(|member| member == name)
    });
}
