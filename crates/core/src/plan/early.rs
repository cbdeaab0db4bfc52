//! Evaluates a module's `source`, before there is a graph, from locals and `const` variables.

use super::inputs::{Inputs, TypedVariable};
use crate::config::{Config, ModuleId};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::eval::{Context, Scope};
use crate::syntax::{Expr, Target};
use crate::value::{Type, Value};

/// How many locals and variables may stand between a source and its constants. It also ends a cycle.
const LONGEST_CHAIN: usize = 16;

#[derive(Clone, Copy)]
pub struct EarlyScope<'a> {
    pub config: &'a Config,
    pub inputs: &'a Inputs,
    pub context: &'a Context<'a>,
    pub module: ModuleId,
    pub depth: usize,
}

impl EarlyScope<'_> {
    pub fn evaluate(&self, expr: &Expr) -> Result<Value> {
        let depth = self.depth + 1;
        self.context
            .evaluate(expr, &EarlyScope { depth, ..*self }, &[])
    }
}

impl Scope for EarlyScope<'_> {
    fn resolve(&self, target: &Target, _: Span) -> Result<Value> {
        let declared = &self.config.modules[self.module].declared;
        match target {
            _ if self.depth > LONGEST_CHAIN => Ok(Value::unknown(Type::Dynamic)),
            Target::Local(name) if let Some(local) = declared.locals.get(name) => {
                self.evaluate(&local.value)
            }
            Target::Variable(name)
                if let Some(variable) = declared.variables.get(name)
                    && variable.constant =>
            {
                let given = match self.config.call_of(self.module) {
                    Some((module, call)) => {
                        let argument = call.arguments.get(name).map(|argument| {
                            EarlyScope { module, ..*self }.evaluate(&argument.value)
                        });
                        argument.transpose()?.map(|value| (value, None))
                    }
                    None => self.inputs.given.get(name).cloned(),
                };
                TypedVariable::new(name, variable, self.context)?.value(given.as_ref())
            }
            _ => Ok(Value::unknown(Type::Dynamic)),
        }
    }
}

pub fn source(early: EarlyScope, expr: &Expr) -> Result<String> {
    let source = early.evaluate(expr)?;
    if source.is_secret() {
        return Err(
            Diagnostic::error(expr.span, "Invalid module source").detail(
                "A module's source is recorded and shown, so it cannot be sensitive or ephemeral.",
            ),
        );
    }
    source.as_str().map(str::to_owned).ok_or_else(|| {
        Diagnostic::error(expr.span, "Unknown module source").detail(
            "Modules are loaded before anything is planned, so a source is a string made only \
                 of literals, locals and const variables.",
        )
    })
}
