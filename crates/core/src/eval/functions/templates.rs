//! `templatefile` and `templatestring`.

use super::{Arguments, Function, Kind, Param, files};
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::evaluator::{Evaluator, Names};

use crate::syntax::{Expr, is_name, parse_template};
use crate::value::{Name, Type, Value, convert};
use std::rc::Rc;

const VARIABLES: Param = Param::any("variables").partly_unknown();

pub const FUNCTIONS: &[Function] = &[
    Function::new(
        "templatefile",
        &[Param::string("path"), VARIABLES],
        Kind::Any,
        |args| render(args, &files::text(args)?, true),
    ),
    Function::new(
        "templatestring",
        &[Param::string("template"), VARIABLES],
        Kind::String,
        templatestring,
    ),
];

fn templatestring(args: &Arguments) -> Result<Value> {
    if args.call.arguments[0].as_traversal().is_none() {
        return Err(args
            .invalid(
                0,
                "it must be a reference to a string that is written elsewhere",
            )
            .hint("Put the template in a local value, with $${ for each ${."));
    }
    let rendered = render(args, args.string(0), false)?;
    convert(&rendered, &Type::String)
        .map_err(|_| args.failed("the template does not give a string"))
}

/// Templates cannot render templates, and one from a string cannot read files.
pub(super) fn may_call(function: &str, from_file: bool) -> bool {
    !function.starts_with("template") && (from_file || !function.starts_with("file"))
}

fn render(args: &Arguments, source: &str, from_file: bool) -> Result<Value> {
    let template = parsed(args, source).map_err(|error| inside(args, source, error))?;
    let variables = args[1]
        .fields()
        .ok_or_else(|| args.invalid(1, args.needs(1, "a map")))?;
    if let Some(name) = variables.keys().find(|name| !is_name(name)) {
        return Err(args.invalid(
            1,
            format!("{} cannot be the name of a variable", args.show(name)),
        ));
    }
    check_variables(args, source, &template, variables.keys().cloned().collect())?;
    let names = Names::Template { from_file };
    let bound = variables
        .iter()
        .map(|(name, value)| (name.clone(), value.clone().with_marks(args[1].marks())));
    let mut evaluator = Evaluator::new(args.context, names, bound.collect());
    evaluator.in_secret_loop = args.secret;
    match evaluator.evaluate(&template) {
        Ok(value) if value.is_null() => Err(args.failed("the template gives null")),
        result => result.map_err(|error| inside(args, source, error)),
    }
}

fn parsed(args: &Arguments, source: &str) -> Result<Rc<Expr>> {
    let cache = &args.context.caches.templates;
    if let Some(template) = cache.borrow().get(source) {
        return Ok(template.clone());
    }
    args.charge(source.len() as u64)?;
    let template = Rc::new(parse_template(args.span.file, source)?);
    cache
        .borrow_mut()
        .insert(source.to_owned(), template.clone());
    Ok(template)
}

/// Every name must be given, even one in a branch that is not taken.
fn check_variables(
    args: &Arguments,
    source: &str,
    template: &Expr,
    names: Vec<Name>,
) -> Result<()> {
    let stray = match template.references(&names) {
        Ok(references) => references.first().map(|reference| reference.span),
        Err(error) => error.span,
    };
    let Some(written) = stray.and_then(|span| source.get(span.start..span.end)) else {
        return Ok(());
    };
    let name = written.split(['.', '[']).next().unwrap_or_default();
    let error = args
        .invalid(
            1,
            format!("it lacks {}, which the template uses", args.show(name)),
        )
        .hint("A template sees only the variables passed to it. For a literal ${, write $${.");
    Err(if args.secret {
        error
    } else {
        error.suggest(name, names)
    })
}

/// A template is not among the sources, so its errors are reported at the call.
pub(super) fn inside(args: &Arguments, source: &str, error: Diagnostic) -> Diagnostic {
    if args.context.over_limit() {
        return error.at(args.span);
    }
    let before = error
        .span
        .and_then(|span| source.get(..span.start))
        .unwrap_or_default();
    let line = before.matches('\n').count() + 1;
    let failure = args.failed(format!("on line {line} of its text: {}", error.summary));
    // A template file is code, so it may be quoted. Text that is passed in may be a secret.
    if args.secret || !(args.function.reads_files() || args.may_quote(0)) {
        return failure;
    }
    let detail = format!("{} {}", failure.detail, error.detail);
    error
        .hint
        .iter()
        .fold(failure.detail(detail), Diagnostic::hint)
}
