//! Where each kind of reference leads.

use super::{Scope, Tracer};
use crate::address::{Address, Key, Mode};
use crate::config::Repetition;
use crate::dependencies::trace::{Origin, PositionsRead};
use crate::diagnostic::Span;
use crate::objects::block;
use crate::plan::PlanRun;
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
        let PlanRun {
            program, frames, ..
        } = self.evaluated.planned;
        let (frame, declared) = (&frames.all[scope.frame], self.declared(scope.frame));
        let prefix = program.config.modules[frame.module].prefix();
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
                return self.each(
                    expr,
                    part,
                    first_attribute(&steps[taken..]),
                    &Scope::of(scope.frame),
                );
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
                    && self
                        .seen
                        .insert((scope.frame, data.header), PositionsRead::default())
                        .is_none() =>
            {
                self.body(&data.body, &Scope::of(scope.frame));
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

    /// A position in one field of `each.value` says nothing about the others.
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
            Some(
                &locals
                    .get(first_attribute(steps)?)
                    .filter(|_| &**root == "local")?
                    .value,
            )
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
        let PlanRun {
            program, frames, ..
        } = self.evaluated.planned;
        let here = &frames.all[frame];
        if let Some((_, call)) = program.config.call_of(here.module)
            && let Some(argument) = call.arguments.get(variable)
        {
            let scope = Scope {
                each: here.each.clone(),
                repetition: Some(&call.repetition),
                ..Scope::of(here.parent)
            };
            let shared = value.filter(|_| matches!(here.each, Each::Single));
            return self.origin(
                format!("module.{}: {variable}", call.name),
                &argument.value,
                &scope,
                shared,
            );
        }
        if let Some(declared) = self.declared(frame).variables.get(variable)
            && self
                .seen
                .insert((frame, declared.header), PositionsRead::default())
                .is_none()
        {
            let given = program
                .inputs
                .given
                .get(variable)
                .filter(|_| here.path.is_root());
            let span = given.map_or(
                declared.default.as_ref().map(|default| default.span),
                |(_, span)| *span,
            );
            let place = self
                .evaluated
                .sources
                .place(span.unwrap_or(declared.header));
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
        let PlanRun {
            program, frames, ..
        } = self.evaluated.planned;
        let prefix = program.config.modules[frames.all[child].module].prefix();
        for (name, output) in self
            .declared(child)
            .outputs
            .iter()
            .filter(|(name, _)| named.is_none_or(|named| named == *name))
        {
            self.origin(
                format!("{prefix}{name}"),
                &output.value,
                &Scope::of(child),
                frames.all[child].outputs.get(name),
            );
        }
    }
}

/// The parts of an object's expression that one field may come from.
fn makers_of<'e>(field: &Name, object: &'e Expr) -> Vec<&'e Expr> {
    let may_be_it =
        |key: &Expr| !matches!(&key.kind, ExprKind::Literal(name) if name.as_str() != Some(field));
    match &object.kind {
        ExprKind::Object(pairs) => pairs
            .iter()
            .filter(|(key, _)| may_be_it(key))
            .map(|(_, value)| value)
            .collect(),
        ExprKind::Call(call) if &*call.name == "merge" => call
            .arguments
            .iter()
            .flat_map(|part| makers_of(field, part))
            .collect(),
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
