//! Terraform's built-in functions, a file per family.

mod arguments;
mod call;
mod conversion;
mod dates;
mod documents;
mod encodings;
mod files;
mod format;
mod function;
mod go_regex;
mod gzip;
mod hashes;
mod lists;
mod maps;
mod matcher;
mod network;
mod numbers;
mod patterns;
mod providers;
mod queries;
mod rsa;
mod sets;
mod special;
mod strings;
mod templates;
mod yaml_reader;
mod yaml_writer;

use crate::collections::HashMap;
use crate::diagnostic::Diagnostic;
use crate::syntax::{Call, Expr};
use arguments::Arguments;
use function::{Cost, Function, Kind, Param};

use std::cell::RefCell;
use std::rc::Rc;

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
    patterns::FUNCTIONS,
    documents::FUNCTIONS,
    templates::FUNCTIONS,
    files::FUNCTIONS,
    encodings::FUNCTIONS,
    hashes::FUNCTIONS,
    dates::FUNCTIONS,
    providers::FUNCTIONS,
    rsa::FUNCTIONS,
];

/// What functions have compiled or parsed so far.
#[derive(Default)]
pub(super) struct Caches {
    patterns: RefCell<HashMap<String, Rc<matcher::Matcher>>>,
    templates: RefCell<HashMap<String, Rc<Expr>>>,
}

fn all() -> impl Iterator<Item = &'static Function> {
    FAMILIES.iter().copied().flatten()
}

fn find(name: &str) -> Option<&'static Function> {
    all().find(|function| function.name == name)
}

fn unknown_function(call: &Call) -> Diagnostic {
    let name = &*call.name;
    let summary = if name.contains("::") {
        "Unknown provider function"
    } else {
        "Call to unknown function"
    };
    let error = Diagnostic::error(call.name_span, summary)
        .detail(format!("There is no function named {name}."));
    match name {
        "list" | "map" => Diagnostic::error(call.name_span, "Error in function call")
            .detail(format!(
                "The {name} function was removed in Terraform 0.15."
            ))
            .hint("Write a list as [a, b], and a map as { key = value }."),
        _ => {
            let error = match name.starts_with("provider::") {
                true => {
                    error.hint("planlab has only the functions of the aws and terraform providers.")
                }
                false => error,
            };
            error.suggest(
                name,
                all().map(|function| function.name).chain(special::NAMES),
            )
        }
    }
}
