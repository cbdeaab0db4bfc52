//! Merges the blocks of override files into the blocks that they name.

use crate::diagnostic::{Diagnostic, Result, Span};
use crate::syntax::{Argument, Block, Body};
use crate::value::Value;

pub fn apply(blocks: &mut Vec<Block>, patch: Block) -> Result<()> {
    if &*patch.kind == "locals" {
        return patch.body.arguments.into_iter().try_for_each(|local| {
            let locals = blocks.iter_mut().filter(|block| &*block.kind == "locals");
            let original = locals
                .flat_map(|block| &mut block.body.arguments)
                .find(|original| original.name == local.name);
            let missing = || {
                nothing_to_override(
                    "Missing base local value definition to override".into(),
                    local.name_span,
                )
            };
            *original.ok_or_else(missing)? = local.clone();
            Ok(())
        });
    }
    let is_required_version = |argument: &Argument| &*argument.name == "required_version";
    if &*patch.kind == "terraform" && patch.body.arguments.iter().any(is_required_version) {
        for block in blocks.iter_mut().filter(|block| block.kind == patch.kind) {
            block.body.arguments.retain(|it| !is_required_version(it));
        }
    }
    let same = |block: &&mut Block| {
        block.kind == patch.kind && block.labels == patch.labels && alias(block) == alias(&patch)
    };
    match (blocks.iter_mut().find(same), &*patch.kind) {
        (_, "moved" | "import" | "removed" | "check") => {
            let summary = format!("Cannot override '{}' blocks", patch.kind);
            return Err(Diagnostic::error(patch.header, summary)
                .detail("This kind of block cannot stand in an override file."));
        }
        (_, "terraform") | (None, "provider") => blocks.push(patch),
        (Some(original), _) => merge(&mut original.body, patch.body),
        (None, kind) => {
            let what = match kind {
                "variable" => "base variable declaration",
                "output" => "base output definition",
                "module" => "module call",
                "data" => "data resource",
                other => other,
            };
            return Err(nothing_to_override(
                format!("Missing {what} to override"),
                patch.header,
            ));
        }
    }
    Ok(())
}

fn nothing_to_override(summary: String, span: Span) -> Diagnostic {
    Diagnostic::error(span, summary)
        .detail("An override file can only change what another file of the module declares.")
}

fn alias(block: &Block) -> Option<&Value> {
    let alias = block.body.argument("alias")?;
    alias
        .value
        .as_literal()
        .filter(|_| &*block.kind == "provider")
}

/// Arguments replace arguments, and blocks replace all blocks of their kind. Only `lifecycle`
/// is merged.
fn merge(original: &mut Body, mut patch: Body) {
    let is_lifecycle = |block: &Block| &*block.kind == "lifecycle";
    if let Some(lifecycle) = original.blocks.iter_mut().find(|it| is_lifecycle(it)) {
        for block in patch.blocks.extract_if(.., |it| is_lifecycle(it)) {
            merge(&mut lifecycle.body, block.body);
        }
    }
    let generated = |block: &Block| match block.labels.first() {
        Some(label) if &*block.kind == "dynamic" => label.clone(),
        _ => block.kind.clone(),
    };
    let names = patch.arguments.iter().map(|it| it.name.clone());
    let replaced: Vec<_> = names.chain(patch.blocks.iter().map(generated)).collect();
    original.arguments.retain(|it| !replaced.contains(&it.name));
    original
        .blocks
        .retain(|block| !replaced.contains(&generated(block)));
    original.arguments.extend(patch.arguments);
    original.blocks.extend(patch.blocks);
    original.from_json |= patch.from_json;
}
