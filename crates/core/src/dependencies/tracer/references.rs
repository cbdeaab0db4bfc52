//! The part of the tracer that follows a reference, such as `local.names` or `each.value`, to the
//! expression that defines it.

use super::{Scope, Tracer};
use crate::address::{Address, Key, Mode};
use crate::config::Repetition;
use crate::dependencies::expressions::expressions;
use crate::dependencies::trace::{Origin, PositionsRead};
use crate::diagnostic::Span;
use crate::objects::block;
use crate::plan::expansion::Each;
use crate::plan::frames::FrameId;
use crate::syntax::{Expr, ExprKind, Step, StepKind, Target};
use crate::value::{Name, Value};

impl<'a> Tracer<'a> {
    pub fn reference(
        &mut self,
        root: &Name,
        steps: &[Step],
        span: Span,
        scope: &Scope<'a>,
    ) -> PositionsRead {
        if let Some((_, read, list)) = scope.bound.iter().rfind(|(name, ..)| name == root) {
            return *read | self.placed_in(list.clone());
        }
        let Ok((target, taken)) = Target::parse(root, steps, span) else {
            return PositionsRead::default();
        };
        let (frame, declared) = (&self.frames.all[scope.frame], self.declared(scope.frame));
        let prefix = self.program.config.modules[frame.module].prefix();
        let name = format!("{prefix}{}", name_of(&target).unwrap_or_default());
        let value = frame.values.get(&target);
        match (&target, scope.repetition) {
            (Target::Count(_), _) => {
                return PositionsRead {
                    count_index: true,
                    place_in_list: false,
                };
            }
            (Target::Each(part), Some(Repetition::ForEach(expr))) => {
                let field = first_attribute(&steps[taken..]);
                return self.each(expr, part, field, &Scope::of(scope.frame));
            }
            (Target::Local(local), _) if let Some(local) = declared.locals.get(local) => {
                return self.origin(name, &local.value, &Scope::of(scope.frame), value);
            }
            (Target::Variable(variable), _) => {
                return self.variable(name, variable, value, scope.frame);
            }
            (Target::Resource(resource), _) if resource.mode == Mode::Managed => {
                self.trace.blocks.insert(block(&Address {
                    module: frame.path.clone(),
                    resource: resource.clone(),
                    key: Key::None,
                }));
            }
            (Target::Resource(resource), _)
                if let Some(data) = declared.resources.get(resource)
                    && self.is_first_visit(scope.frame, data.header) =>
            {
                self.all(expressions(&data.body), &Scope::of(scope.frame));
            }
            (Target::ModuleCall(call), _)
                if let Some(child) = frame.calls.get(call).and_then(|call| call.frames.first()) =>
            {
                self.outputs(*child, &steps[taken..]);
            }
            _ => {}
        }
        PositionsRead::default()
    }

    fn is_first_visit(&mut self, frame: FrameId, span: Span) -> bool {
        let earlier = self.seen.insert((frame, span), PositionsRead::default());
        earlier.is_none()
    }

    /// Traces `each.key` or `each.value`. Where `for_each` is a `for` expression, only the part
    /// that makes the field counts, since a position in one field says nothing about the others.
    fn each(
        &mut self,
        collection: &Expr,
        part: &str,
        field: Option<&Name>,
        scope: &Scope<'a>,
    ) -> PositionsRead {
        let locals = &self.declared(scope.frame).locals;
        let definitions = std::iter::successors(Some(collection), |expr| {
            let (root, steps) = expr.as_traversal().filter(|(_, steps)| steps.len() == 1)?;
            let local = locals.get(first_attribute(steps)?)?;
            (&**root == "local").then_some(&local.value)
        });
        let Some(ExprKind::For(each)) = definitions.last().map(|expr| &expr.kind) else {
            return self.origin("for_each".into(), collection, scope, None);
        };
        let (_, inside) = self.enter(&each.head, scope);
        let read = match (part, field) {
            ("key", _) => Vec::from_iter(&each.key),
            (_, Some(field)) => makers_of(field, &each.value),
            (_, None) => vec![&each.value],
        };
        let read = self.all(read, &inside);
        let (lookups, placed_in) = (self.trace.lookups.len(), self.trace.placed_in.clone());
        self.origin("for_each".into(), collection, scope, None);
        self.trace.lookups.truncate(lookups);
        self.trace.placed_in = placed_in;
        read
    }

    fn variable(
        &mut self,
        name: String,
        variable: &Name,
        value: Option<&Value>,
        frame: FrameId,
    ) -> PositionsRead {
        let here = &self.frames.all[frame];
        if let Some((_, call)) = self.program.config.call_of(here.module)
            && let Some(argument) = call.arguments.get(variable)
        {
            let scope = Scope {
                each: here.each.clone(),
                repetition: Some(&call.repetition),
                ..Scope::of(here.parent)
            };
            let shared = value.filter(|_| matches!(here.each, Each::Single));
            let name = format!("module.{}: {variable}", call.name);
            return self.origin(name, &argument.value, &scope, shared);
        }
        if let Some(declared) = self.declared(frame).variables.get(variable)
            && self.is_first_visit(frame, declared.header)
        {
            let span = match self.program.inputs.given.get(variable) {
                Some((_, span)) if here.path.is_root() => *span,
                _ => declared.default.as_ref().map(|default| default.span),
            };
            let place = self.sources.place(span.unwrap_or(declared.header));
            self.trace.origins.push(Origin {
                name,
                source: None,
                value: value.cloned(),
                place,
            });
        }
        PositionsRead::default()
    }

    /// The output that the steps name, or else all of them.
    fn outputs(&mut self, child: FrameId, steps: &[Step]) {
        let named = first_attribute(steps);
        let prefix = self.program.config.modules[self.frames.all[child].module].prefix();
        let (outputs, scope) = (self.declared(child).outputs.iter(), Scope::of(child));
        for (name, output) in outputs.filter(|it| named.is_none_or(|named| named == it.0)) {
            let value = self.frames.all[child].outputs.get(name);
            self.origin(format!("{prefix}{name}"), &output.value, &scope, value);
        }
    }
}

/// The parts of an object's expression that one field may come from.
fn makers_of<'e>(field: &Name, object: &'e Expr) -> Vec<&'e Expr> {
    let may_be_it =
        |key: &Expr| !matches!(&key.kind, ExprKind::Literal(name) if name.as_str() != Some(field));
    match &object.kind {
        ExprKind::Object(pairs) => {
            let fitting = pairs.iter().filter(|(key, _)| may_be_it(key));
            fitting.map(|(_, value)| value).collect()
        }
        ExprKind::Call(call) if &*call.name == "merge" => {
            let parts = call.arguments.iter();
            parts.flat_map(|part| makers_of(field, part)).collect()
        }
        _ => vec![object],
    }
}

fn first_attribute(steps: &[Step]) -> Option<&Name> {
    steps.iter().find_map(|step| match &step.kind {
        StepKind::Attribute(name) => Some(name),
        StepKind::Splat(inner) => first_attribute(inner),
        StepKind::Index(_) => None,
    })
}

pub fn name_of(target: &Target) -> Option<String> {
    match target {
        Target::Variable(name) => Some(format!("var.{name}")),
        Target::Local(name) => Some(format!("local.{name}")),
        Target::Resource(name) => Some(name.to_string()),
        Target::ModuleCall(name) => Some(format!("module.{name}")),
        _ => None,
    }
}
