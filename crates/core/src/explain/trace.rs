//! Follows an argument back through the configuration, to what it is made from.

use super::Evidence;
use super::objects::{Id, block, with_key_at};
use crate::address::{Address, Key, Mode};
use crate::config::{Declarations, Repetition};
use crate::diagnostic::{Sources, Span};
use crate::eval::Context;
use crate::plan::Planned;
use crate::plan::expansion::{Each, Expansion};
use crate::plan::frames::{FrameId, View};
use crate::report::Place;
use crate::syntax::{Block, Body, Expr, ExprKind, Loop, Step, StepKind, Target, TemplatePart};
use crate::value::{Name, Value};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

/// Stands for an argument's name, to trace the `count` or `for_each` of a block and of the calls around it.
pub const REPETITION: &str = "count or for_each";
pub const TRIGGERS: &str = "replace_triggered_by";

/// Of expressions within expressions, across locals and modules. It keeps the stack small.
const DEEPEST: usize = 200;

/// A configuration, with the values that planning it gave.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub planned: &'a Planned,
    pub sources: &'a Sources,
}

#[derive(Default)]
pub struct Trace {
    /// The argument itself comes last, after all that it reads.
    pub origins: Vec<Origin>,
    /// The managed blocks that it reads, also through data sources.
    pub blocks: BTreeSet<String>,
    pub picks: Vec<Pick>,
    /// The list in which the instance's own place decides the value.
    pub placed_in: Option<Pick>,
}

/// A variable, a local value or an argument: something that a reader edits.
pub struct Origin {
    pub name: String,
    /// None for a root variable, whose value says all.
    pub source: Option<String>,
    pub value: Option<Value>,
    pub place: Place,
}

/// A member taken from a list by its position.
#[derive(Clone)]
pub struct Pick {
    /// The first variable, local value or block that the list is made from.
    pub name: Option<String>,
    pub source: String,
    pub list: Value,
    pub by: Taint,
    /// As `element` does.
    pub wraps: bool,
    pub place: Place,
}

/// The positions that a value depends on.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Taint {
    pub count_index: bool,
    pub place_in_list: bool,
}

impl std::ops::BitOr for Taint {
    type Output = Taint;

    fn bitor(self, other: Taint) -> Taint {
        Taint {
            count_index: self.count_index || other.count_index,
            place_in_list: self.place_in_list || other.place_in_list,
        }
    }
}

impl Evidence<'_> {
    /// In the configuration, and in the one last applied. One instance answers for its siblings.
    pub fn traces(&self, id: Id, argument: &str) -> Rc<[Option<Trace>; 2]> {
        let address = self.objects.address(id);
        self.traces
            .get((siblings(address), argument.to_owned()), || {
                [self.now, self.then].map(|written| written?.trace(address, argument))
            })
    }
}

/// Names the instances that differ from this one only in the last key that it has.
pub fn siblings(address: &Address) -> String {
    let level = super::objects::keys(address)
        .enumerate()
        .filter(|(_, key)| **key != Key::None)
        .last();
    with_key_at(
        address,
        level.map_or(usize::MAX, |(level, _)| level),
        Key::None,
    )
    .to_string()
}

impl<'a> Written<'a> {
    fn trace(self, address: &Address, argument: &str) -> Option<Trace> {
        let Planned {
            program, frames, ..
        } = self.planned;
        let mut tracer = Tracer {
            written: self,
            trace: Trace::default(),
            seen: HashMap::new(),
            depth: 0,
        };
        // An instance that is gone is traced in a sibling.
        let (mut frame, mut module) = (Some(0), 0);
        for step in address.module.0.iter() {
            let parent = frame?;
            module = *program.config.modules[module].children.get(&step.call)?;
            let instances = &frames.all[parent].calls.get(&step.call)?.frames;
            let exact = frames.at(&frames.all[parent].path.child(&step.call, step.key.clone()));
            frame = exact
                .and_then(|exact| {
                    instances
                        .iter()
                        .find(|id| std::ptr::eq(&frames.all[**id], exact))
                })
                .or(instances.first())
                .copied();
            if argument == REPETITION {
                let call = &tracer.declared(parent).calls[&step.call];
                tracer.repetition(&call.repetition, &format!("module.{}", step.call), parent);
            }
        }
        let Some(frame) = frame else {
            return Some(tracer.trace);
        };
        let resource = tracer.declared(frame).resources.get(&address.resource)?;
        let each = some_instance(
            frames.all[frame].expansions.get(&address.resource),
            &address.key,
        );
        let scope = Scope {
            frame,
            each,
            repetition: Some(&resource.repetition),
            bound: Vec::new(),
        };
        match argument {
            REPETITION => {
                tracer.repetition(&resource.repetition, &address.resource.to_string(), frame)
            }
            TRIGGERS => drop(tracer.all(&resource.lifecycle.replace_triggered_by, &scope)),
            _ => tracer.argument(&resource.body, argument, &scope),
        }
        Some(tracer.trace)
    }
}

fn some_instance(expansion: Option<&Expansion>, key: &Key) -> Each {
    match (expansion, key) {
        (Some(Expansion::Count(count)), Key::Index(index)) if index < count => {
            Each::Count((*index).into())
        }
        (Some(Expansion::Count(_)), _) => Each::Count(0usize.into()),
        (Some(Expansion::ForEach(members)), _) => {
            members
                .first_key_value()
                .map_or(Each::Single, |(key, value)| Each::Keyed {
                    key: key.clone().into(),
                    value: value.clone(),
                })
        }
        _ => Each::Single,
    }
}

#[derive(Clone)]
struct Scope<'a> {
    frame: FrameId,
    each: Each,
    repetition: Option<&'a Repetition>,
    /// The names that loops bind, and for an index the list that it counts through.
    bound: Vec<(Name, Taint, Option<Pick>)>,
}

impl Scope<'_> {
    fn of(frame: FrameId) -> Self {
        Self {
            frame,
            each: Each::Single,
            repetition: None,
            bound: Vec::new(),
        }
    }
}

struct Tracer<'a> {
    written: Written<'a>,
    trace: Trace,
    seen: HashMap<(FrameId, Span), Taint>,
    depth: usize,
}

impl<'a> Tracer<'a> {
    fn declared(&self, frame: FrameId) -> &'a Declarations {
        let Planned {
            program, frames, ..
        } = self.written.planned;
        &program.config.modules[frames.all[frame].module].declared
    }

    fn evaluate(&self, expr: &Expr, scope: &Scope) -> Option<Value> {
        let Planned {
            program, frames, ..
        } = self.written.planned;
        let view = View {
            config: &program.config,
            frames,
            frame: scope.frame,
            each: &scope.each,
            self_object: None,
        };
        Context::new(&BTreeMap::<String, String>::new())
            .evaluate(expr, &view, &[])
            .ok()
    }

    fn argument(&mut self, body: &Body, name: &str, scope: &Scope<'a>) {
        if let Some(argument) = body
            .arguments
            .iter()
            .find(|argument| *argument.name == *name)
        {
            self.origin(name.to_owned(), &argument.value, scope, None);
        }
        let is_named = |block: &&Block| {
            *block.kind == *name
                || (&*block.kind == "dynamic" && block.labels.iter().any(|label| **label == *name))
        };
        let blocks: Vec<&Block> = body.blocks.iter().filter(is_named).collect();
        blocks
            .iter()
            .for_each(|block| self.body(&block.body, scope));
        let sources = self.written.sources;
        self.trace.origins.extend(blocks.first().map(|first| {
            Origin {
                name: name.to_owned(),
                source: Some(
                    blocks
                        .iter()
                        .map(|block| squeezed(sources.text(block.span)))
                        .collect(),
                ),
                value: None,
                place: sources.place(first.header),
            }
        }));
    }

    fn body(&mut self, body: &Body, scope: &Scope<'a>) {
        self.all(body.arguments.iter().map(|argument| &argument.value), scope);
        body.blocks
            .iter()
            .for_each(|block| self.body(&block.body, scope));
    }

    fn repetition(&mut self, repetition: &Repetition, owner: &str, frame: FrameId) {
        let word = if matches!(repetition, Repetition::Count(_)) {
            "count"
        } else {
            "for_each"
        };
        if let Some(expr) = repetition.expression() {
            self.origin(format!("{owner}: {word}"), expr, &Scope::of(frame), None);
        }
    }

    fn origin(
        &mut self,
        name: String,
        expr: &Expr,
        scope: &Scope<'a>,
        value: Option<&Value>,
    ) -> Taint {
        if let Some(taint) = self.seen.get(&(scope.frame, expr.span)) {
            return *taint;
        }
        let taint = self.expr(expr, scope);
        self.seen.insert((scope.frame, expr.span), taint);
        let sources = self.written.sources;
        // One instance's value would not speak for the others.
        let shared = || matches!(scope.each, Each::Single).then(|| self.evaluate(expr, scope))?;
        self.trace.origins.push(Origin {
            name,
            source: Some(squeezed(sources.text(expr.span))),
            value: value.cloned().or_else(shared),
            place: sources.place(expr.span),
        });
        taint
    }

    fn all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>, scope: &Scope<'a>) -> Taint {
        exprs.into_iter().fold(Taint::default(), |taint, expr| {
            taint | self.expr(expr, scope)
        })
    }

    fn expr(&mut self, expr: &Expr, scope: &Scope<'a>) -> Taint {
        if self.depth == DEEPEST {
            return Taint::default();
        }
        self.depth += 1;
        let taint = match &expr.kind {
            ExprKind::Literal(_) => Taint::default(),
            ExprKind::Name(root) => self.reference(root, &[], expr.span, scope),
            ExprKind::Traversal { base, steps } => self.traversal(expr, base, steps, scope),
            ExprKind::Template(parts) => self.template(parts, scope),
            ExprKind::Tuple(items) => self.all(items, scope),
            ExprKind::Object(pairs) => {
                self.all(pairs.iter().flat_map(|(key, value)| [key, value]), scope)
            }
            ExprKind::Call(call) => match (&*call.name, &call.arguments[..]) {
                ("element", [list, index]) => {
                    self.expr(list, scope) | self.index(list, index, expr.span, true, scope)
                }
                ("index", [list, _]) => {
                    let pick = self.pick(list, expr.span, scope);
                    self.all(&call.arguments, scope) | self.placed_in(pick)
                }
                _ => self.all(&call.arguments, scope),
            },
            ExprKind::Unary(_, inner) | ExprKind::Parenthesized(inner) => self.expr(inner, scope),
            ExprKind::Binary(_, left, right) => self.all([&**left, right], scope),
            ExprKind::Conditional {
                condition,
                then,
                otherwise,
            } => self.all([&**condition, then, otherwise], scope),
            ExprKind::For(each) => {
                let (taint, inside) = self.enter(&each.head, scope);
                taint
                    | self.all(
                        each.key.iter().chain([&each.value]).chain(&each.condition),
                        &inside,
                    )
            }
        };
        self.depth -= 1;
        taint
    }

    fn template(&mut self, parts: &[TemplatePart], scope: &Scope<'a>) -> Taint {
        parts
            .iter()
            .fold(Taint::default(), |taint, part| match part {
                TemplatePart::Text(_) => taint,
                TemplatePart::Interpolation(expr) => taint | self.expr(expr, scope),
                TemplatePart::If {
                    condition,
                    then,
                    otherwise,
                } => {
                    taint
                        | self.expr(condition, scope)
                        | self.template(then, scope)
                        | self.template(otherwise, scope)
                }
                TemplatePart::For { head, body } => {
                    let (own, inside) = self.enter(head, scope);
                    taint | own | self.template(body, &inside)
                }
            })
    }

    fn enter(&mut self, head: &Loop, scope: &Scope<'a>) -> (Taint, Scope<'a>) {
        let taint = self.expr(&head.collection, scope);
        let mut inside = scope.clone();
        inside.bound.push((head.value_name.clone(), taint, None));
        if let Some(key) = &head.key_name {
            let counted = self.pick(&head.collection, head.collection.span, scope);
            let is_set = |pick: &Pick| matches!(pick.list.data(), crate::value::Data::Set(_));
            inside
                .bound
                .push((key.clone(), taint, counted.filter(|pick| !is_set(pick))));
        }
        (taint, inside)
    }

    fn traversal(&mut self, whole: &Expr, base: &Expr, steps: &[Step], scope: &Scope<'a>) -> Taint {
        let mut taint = match &base.kind {
            ExprKind::Name(root) => self.reference(root, steps, whole.span, scope),
            _ => self.expr(base, scope),
        };
        for (at, step) in steps.iter().enumerate() {
            if let StepKind::Index(index) = &step.kind {
                let kind = ExprKind::Traversal {
                    base: Box::new(base.clone()),
                    steps: steps[..at].to_vec(),
                };
                let list = if at == 0 {
                    base.clone()
                } else {
                    Expr {
                        kind,
                        span: whole.span,
                    }
                };
                taint = taint | self.index(&list, index, whole.span, false, scope);
            }
        }
        taint
    }

    fn index(
        &mut self,
        list: &Expr,
        index: &Expr,
        span: Span,
        wraps: bool,
        scope: &Scope<'a>,
    ) -> Taint {
        let by = self.expr(index, scope);
        let wraps = wraps || self.written.sources.text(index.span).contains('%');
        if by != Taint::default() || matches!(index.kind, ExprKind::Literal(_)) {
            let pick = self.pick(list, span, scope);
            self.trace
                .picks
                .extend(pick.map(|pick| Pick { by, wraps, ..pick }));
        }
        by
    }

    fn pick(&self, list: &Expr, span: Span, scope: &Scope) -> Option<Pick> {
        let value = self
            .evaluate(list, scope)
            .filter(|value| value.items().is_some())?;
        let references = list.references(&[]).unwrap_or_default();
        Some(Pick {
            name: references
                .iter()
                .find_map(|reference| name_of(&reference.target)),
            source: squeezed(self.written.sources.text(span)),
            list: value,
            by: Taint::default(),
            wraps: false,
            place: self.written.sources.place(span),
        })
    }

    fn placed_in(&mut self, list: Option<Pick>) -> Taint {
        let place_in_list = list.is_some();
        self.trace.placed_in = self.trace.placed_in.take().or(list);
        Taint {
            place_in_list,
            count_index: false,
        }
    }

    fn reference(&mut self, root: &Name, steps: &[Step], span: Span, scope: &Scope<'a>) -> Taint {
        if let Some((_, taint, list)) = scope.bound.iter().rfind(|(name, ..)| name == root) {
            return *taint | self.placed_in(list.clone());
        }
        let Ok((target, taken)) = Target::parse(root, steps, span) else {
            return Taint::default();
        };
        let Planned {
            program, frames, ..
        } = self.written.planned;
        let (frame, declared) = (&frames.all[scope.frame], self.declared(scope.frame));
        let prefix = program.config.modules[frame.module].prefix();
        let name = format!("{prefix}{}", name_of(&target).unwrap_or_default());
        let value = frame.values.get(&target);
        match (&target, scope.repetition) {
            (Target::Count(_), _) => {
                return Taint {
                    count_index: true,
                    place_in_list: false,
                };
            }
            (Target::Each(_), Some(Repetition::ForEach(expr))) => {
                return self.origin("for_each".into(), expr, &Scope::of(scope.frame), None);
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
                        .insert((scope.frame, data.header), Taint::default())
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
        Taint::default()
    }

    fn variable(
        &mut self,
        name: String,
        variable: &Name,
        value: Option<&Value>,
        frame: FrameId,
    ) -> Taint {
        let Planned {
            program, frames, ..
        } = self.written.planned;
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
                .insert((frame, declared.header), Taint::default())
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
            let place = self.written.sources.place(span.unwrap_or(declared.header));
            self.trace.origins.push(Origin {
                name,
                source: None,
                value: value.cloned(),
                place,
            });
        }
        Taint::default()
    }

    /// The output that the steps name, or else all of them.
    fn outputs(&mut self, child: FrameId, steps: &[Step]) {
        let named = first_attribute(steps);
        let Planned {
            program, frames, ..
        } = self.written.planned;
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

fn first_attribute(steps: &[Step]) -> Option<&Name> {
    steps.iter().find_map(|step| match &step.kind {
        StepKind::Attribute(name) => Some(name),
        StepKind::Splat(inner) => first_attribute(inner),
        StepKind::Index(_) => None,
    })
}

fn name_of(target: &Target) -> Option<String> {
    match target {
        Target::Variable(name) => Some(format!("var.{name}")),
        Target::Local(name) => Some(format!("local.{name}")),
        Target::Resource(name) => Some(name.to_string()),
        Target::ModuleCall(name) => Some(format!("module.{name}")),
        _ => None,
    }
}

/// Layout is no edit.
fn squeezed(source: &str) -> String {
    source.split_whitespace().collect()
}
