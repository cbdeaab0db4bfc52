//! Terraform's built-in functions, a file per family.

mod arguments;
mod call;
mod conversion;
mod format;
mod function;
mod lists;
mod maps;
mod network;
mod numbers;
mod queries;
mod sets;
mod special;
mod strings;

use crate::diagnostic::Diagnostic;
use crate::syntax::Call;
use arguments::Arguments;
use function::{Cost, Function, Kind, Param};

/// The most used come first, since they are searched in order.
const FAMILIES: &[&[Function]] = &[
    queries::FUNCTIONS,
    maps::FUNCTIONS,
    conversion::FUNCTIONS,
    format::FUNCTIONS,
    lists::FUNCTIONS,
    network::FUNCTIONS,
    strings::FUNCTIONS,
    numbers::FUNCTIONS,
    sets::FUNCTIONS,
];

/// What functions have compiled or parsed so far.
#[derive(Default)]
pub(super) struct Caches {}

fn all() -> impl Iterator<Item = &'static Function> {
    FAMILIES.iter().copied().flatten()
}

fn find(name: &str) -> Option<&'static Function> {
    all().find(|function| function.name == name)
}

fn unknown_function(call: &Call) -> Diagnostic {
    let name = &*call.name;
    let summary = match name.rsplit_once("::") {
        None | Some(("core", _)) => "Call to unknown function",
        Some((namespace, _)) if namespace.starts_with("provider::") => "Unknown provider function",
        Some(_) => "Unknown function",
    };
    let error = Diagnostic::error(call.name_span, summary)
        .detail(format!("There is no function named {name}."));
    match name {
        "list" | "map" => Diagnostic::error(call.name_span, "Error in function call")
            .detail(format!(
                "The {name} function was removed in Terraform 0.15."
            ))
            .hint("Write a list as [a, b], and a map as { key = value }."),
        _ => error.suggest(
            name,
            all().map(|function| function.name).chain(special::NAMES),
        ),
    }
}
