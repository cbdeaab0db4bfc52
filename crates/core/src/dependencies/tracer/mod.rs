//! Follows an argument back through locals, variables and modules.

mod references;

use super::trace::{Evaluated, Lookup, Origin, PositionsRead, REPETITION, TRIGGERS, Trace};
use crate::address::{Address, Key};
use crate::collections::HashMap;
use crate::config::{Declarations, Repetition};
use crate::diagnostic::Span;
use crate::plan::PlanRun;
use crate::plan::expansion::{Each, Expansion};
use crate::plan::frames::{FrameId, View};
use crate::syntax::{Block, Body, Expr, ExprKind, Loop, Step, StepKind, TemplatePart};
use crate::value::{Name, Value};
use references::name_of;
use std::collections::BTreeMap;

/// Of expressions within expressions, across locals and modules. It keeps the stack small.
const DEEPEST: usize = 200;

impl Evaluated<'_> {
    pub fn trace(self, address: &Address, argument: &str) -> Option<Trace> {
        let PlanRun {
            program, frames, ..
        } = self.planned;
        let mut tracer = Tracer {
            evaluated: self,
            trace: Trace::default(),
            seen: HashMap::default(),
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
                .iter()
                .next()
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
    bound: Vec<(Name, PositionsRead, Option<Lookup>)>,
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
    evaluated: Evaluated<'a>,
    trace: Trace,
    seen: HashMap<(FrameId, Span), PositionsRead>,
    depth: usize,
}

impl<'a> Tracer<'a> {
    fn declared(&self, frame: FrameId) -> &'a Declarations {
        let PlanRun {
            program, frames, ..
        } = self.evaluated.planned;
        &program.config.modules[frames.all[frame].module].declared
    }

    fn evaluate(&self, expr: &Expr, scope: &Scope) -> Option<Value> {
        let PlanRun {
            program, frames, ..
        } = self.evaluated.planned;
        let view = View {
            config: &program.config,
            frames,
            frame: scope.frame,
            each: &scope.each,
            self_object: None,
        };
        program
            .context(&BTreeMap::<String, String>::new())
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
        let sources = self.evaluated.sources;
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
                place: self.evaluated.sources.place(first.header),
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
        let word = repetition.keyword();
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
    ) -> PositionsRead {
        if let Some(read) = self.seen.get(&(scope.frame, expr.span)) {
            return *read;
        }
        let read = self.expr(expr, scope);
        self.seen.insert((scope.frame, expr.span), read);
        let sources = self.evaluated.sources;
        // One instance's value would not speak for the others.
        let shared = || matches!(scope.each, Each::Single).then(|| self.evaluate(expr, scope))?;
        self.trace.origins.push(Origin {
            name,
            source: Some(squeezed(sources.text(expr.span))),
            value: value.cloned().or_else(shared),
            place: self.evaluated.sources.place(expr.span),
        });
        read
    }

    fn all<'e>(
        &mut self,
        exprs: impl IntoIterator<Item = &'e Expr>,
        scope: &Scope<'a>,
    ) -> PositionsRead {
        exprs
            .into_iter()
            .fold(PositionsRead::default(), |read, expr| {
                read | self.expr(expr, scope)
            })
    }

    fn expr(&mut self, expr: &Expr, scope: &Scope<'a>) -> PositionsRead {
        if self.depth == DEEPEST {
            return PositionsRead::default();
        }
        self.depth += 1;
        let read = match &expr.kind {
            ExprKind::Literal(_) => PositionsRead::default(),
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
                    let lookup = self.lookup(list, expr.span, scope);
                    self.all(&call.arguments, scope) | self.placed_in(lookup)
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
                let (read, inside) = self.enter(&each.head, scope);
                read | self.all(
                    each.key.iter().chain([&each.value]).chain(&each.condition),
                    &inside,
                )
            }
        };
        self.depth -= 1;
        read
    }

    fn template(&mut self, parts: &[TemplatePart], scope: &Scope<'a>) -> PositionsRead {
        parts
            .iter()
            .fold(PositionsRead::default(), |read, part| match part {
                TemplatePart::Text(_) => read,
                TemplatePart::Interpolation(expr) => read | self.expr(expr, scope),
                TemplatePart::If {
                    condition,
                    then,
                    otherwise,
                } => {
                    read | self.expr(condition, scope)
                        | self.template(then, scope)
                        | self.template(otherwise, scope)
                }
                TemplatePart::For { head, body } => {
                    let (own, inside) = self.enter(head, scope);
                    read | own | self.template(body, &inside)
                }
            })
    }

    fn enter(&mut self, head: &Loop, scope: &Scope<'a>) -> (PositionsRead, Scope<'a>) {
        let read = self.expr(&head.collection, scope);
        let mut inside = scope.clone();
        inside.bound.push((head.value_name.clone(), read, None));
        if let Some(key) = &head.key_name {
            let counted = self.lookup(&head.collection, head.collection.span, scope);
            let is_set = |lookup: &Lookup| matches!(lookup.list.data(), crate::value::Data::Set(_));
            inside
                .bound
                .push((key.clone(), read, counted.filter(|lookup| !is_set(lookup))));
        }
        (read, inside)
    }

    fn traversal(
        &mut self,
        whole: &Expr,
        base: &Expr,
        steps: &[Step],
        scope: &Scope<'a>,
    ) -> PositionsRead {
        let mut read = match &base.kind {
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
                read = read | self.index(&list, index, whole.span, false, scope);
            }
        }
        read
    }

    fn index(
        &mut self,
        list: &Expr,
        index: &Expr,
        span: Span,
        wraps: bool,
        scope: &Scope<'a>,
    ) -> PositionsRead {
        let by = self.expr(index, scope);
        let wraps = wraps || self.evaluated.sources.text(index.span).contains('%');
        if by != PositionsRead::default() || matches!(index.kind, ExprKind::Literal(_)) {
            let lookup = self.lookup(list, span, scope);
            self.trace.lookups.extend(lookup.map(|lookup| Lookup {
                index: by,
                wraps,
                ..lookup
            }));
        }
        by
    }

    fn lookup(&self, list: &Expr, span: Span, scope: &Scope) -> Option<Lookup> {
        let value = self
            .evaluate(list, scope)
            .filter(|value| value.items().is_some())?;
        let references = list.references(&[]).unwrap_or_default();
        Some(Lookup {
            name: references
                .iter()
                .find_map(|reference| name_of(&reference.target)),
            source: squeezed(self.evaluated.sources.text(span)),
            list: value,
            index: PositionsRead::default(),
            wraps: false,
            place: self.evaluated.sources.place(span),
        })
    }

    fn placed_in(&mut self, list: Option<Lookup>) -> PositionsRead {
        let place_in_list = list.is_some();
        self.trace.placed_in = self.trace.placed_in.take().or(list);
        PositionsRead {
            place_in_list,
            count_index: false,
        }
    }
}

/// Layout is no edit.
fn squeezed(source: &str) -> String {
    source.split_whitespace().collect()
}
