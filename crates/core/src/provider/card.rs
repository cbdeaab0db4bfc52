//! Describes one attribute for the page's hover card: its type, its default and whether a change
//! replaces the object.

use super::profiles::replace_condition;
use super::{MeasuredChanges, Replace, ReplaceWhen, Schema};
use crate::report::{AttributeCard, Replaces};
use crate::state::TERRAFORM_VERSION;
use crate::value::{Type, Value};

/// `attribute` is names joined by dots.
pub fn card(schema: &Schema, attribute: &str) -> Option<AttributeCard> {
    let mut names = attribute.split('.');
    let last = names.next_back()?;
    let block = names.try_fold(&schema.block, |block, name| {
        Some(&block.blocks.get(name)?.block)
    })?;
    let source = match schema.release {
        Some(release) => format!("{} {}", release.provider, release.version),
        None => format!("terraform {TERRAFORM_VERSION}"),
    };
    let card = |value_type: String, replace: &Replace, required: bool, computed: bool| {
        let rule = replace_condition(&schema.type_name, attribute);
        let (replaces, condition) = match (&replace.when, rule) {
            (_, Some(rule)) => (Replaces::Sometimes, Some(rule.sentence.to_owned())),
            (ReplaceWhen::Sometimes(moves), None) => {
                (Replaces::Sometimes, Some(measured_condition(moves)))
            }
            (ReplaceWhen::Always, None) => (Replaces::Always, None),
            (ReplaceWhen::Never, None) => (Replaces::Never, None),
            (ReplaceWhen::Unmeasured, None) => (Replaces::Unmeasured, None),
        };
        AttributeCard {
            resource_type: schema.type_name.to_string(),
            attribute: attribute.to_owned(),
            source: source.clone(),
            default: None,
            value_type,
            replaces,
            condition,
            required,
            computed,
        }
    };
    if let Some(nested) = block.blocks.get(last) {
        return Some(card(
            "block".into(),
            &nested.replace,
            nested.min_items > 0,
            nested.computed,
        ));
    }
    let found = block.attributes.get(last)?;
    let card = card(
        as_constraint(&found.ty),
        &found.replace,
        found.required,
        found.computed,
    );
    let profile = schema.profile();
    let is_merged_tags = profile
        .default_tags
        .as_ref()
        .is_some_and(|it| it.attribute == last);
    Some(AttributeCard {
        // The old SDK lists `id` and the merged tags as optional, though neither can be set.
        replaces: if found.read_only.is_none() && !is_merged_tags {
            card.replaces
        } else {
            Replaces::ReadOnly
        },
        default: found
            .default
            .as_ref()
            .filter(|_| !profile.inherited_arguments.contains(&last))
            .map(Value::to_json_text),
        ..card
    })
}

fn as_constraint(ty: &Type) -> String {
    match ty {
        Type::Dynamic => "any".into(),
        Type::List(element) => format!("list({})", as_constraint(element)),
        Type::Set(element) => format!("set({})", as_constraint(element)),
        Type::Map(element) => format!("map({})", as_constraint(element)),
        other => other.to_string(),
    }
}

fn measured_condition(moves: &MeasuredChanges) -> String {
    let changes = [
        (moves.set, "setting it"),
        (moves.unset, "removing it"),
        (moves.up, "raising it"),
        (moves.down, "lowering it"),
        (moves.unknown, "a value known only after apply"),
    ];
    let replacing: Vec<_> = changes
        .iter()
        .filter(|(replaced, _)| *replaced == Some(true))
        .map(|(_, change)| *change)
        .collect();
    match replacing[..] {
        [] => "It depends on the other arguments.".into(),
        _ => format!(
            "When measured, these replaced the object: {}.",
            replacing.join(", ")
        ),
    }
}
