//! Lists the expressions inside a body or inside another expression.

use crate::diagnostic::Span;
use crate::syntax::{Body, Expr, ExprKind, Step, StepKind, TemplatePart};

/// The value of every argument, those of nested blocks included.
pub fn expressions(body: &Body) -> Vec<&Expr> {
    let nested = body.blocks.iter().flat_map(|it| expressions(&it.body));
    let own = body.arguments.iter().map(|argument| &argument.value);
    own.chain(nested).collect()
}

/// The expressions and all that is inside them, in the order of the text.
pub fn descendants<'e>(exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<&'e Expr> {
    let (mut found, mut pending) = (Vec::new(), Vec::from_iter(exprs));
    pending.reverse();
    while let Some(expr) = pending.pop() {
        found.push(expr);
        pending.extend(children(expr).into_iter().rev());
    }
    found
}

pub fn children(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Literal(_) | ExprKind::Name(_) => Vec::new(),
        ExprKind::Template(parts) => interpolated(parts),
        ExprKind::Tuple(items) => items.iter().collect(),
        ExprKind::Object(pairs) => pairs.iter().flat_map(|(key, value)| [key, value]).collect(),
        ExprKind::Traversal { base, steps } => [vec![&**base], indexes(steps)].concat(),
        ExprKind::Call(call) => call.arguments.iter().collect(),
        ExprKind::Unary(_, inner) | ExprKind::Parenthesized(inner) => vec![inner],
        ExprKind::Binary(_, left, right) => vec![left, right],
        ExprKind::Conditional {
            condition,
            then,
            otherwise,
        } => vec![condition, then, otherwise],
        ExprKind::For(each) => std::iter::once(&each.head.collection)
            .chain(&each.key)
            .chain([&each.value])
            .chain(&each.condition)
            .collect(),
    }
}

pub fn indexes(steps: &[Step]) -> Vec<&Expr> {
    let inside = steps.iter().flat_map(|step| match &step.kind {
        StepKind::Attribute(_) => Vec::new(),
        StepKind::Index(index) => vec![index],
        StepKind::Splat(each) => indexes(each),
    });
    inside.collect()
}

fn interpolated(parts: &[TemplatePart]) -> Vec<&Expr> {
    parts
        .iter()
        .flat_map(|part| match part {
            TemplatePart::Text(_) => Vec::new(),
            TemplatePart::Interpolation(expr) => vec![expr],
            TemplatePart::If {
                condition,
                then,
                otherwise,
            } => [vec![condition], interpolated(then), interpolated(otherwise)].concat(),
            TemplatePart::For { head, body } => {
                [vec![&head.collection], interpolated(body)].concat()
            }
        })
        .collect()
}

/// The start of a traversal, such as `var.a` of `var.a[0].id`.
pub fn with_steps(base: &Expr, steps: &[Step], span: Span) -> Expr {
    let (base, steps) = (Box::new(base.clone()), steps.to_vec());
    if steps.is_empty() {
        return *base;
    }
    let kind = ExprKind::Traversal { base, steps };
    Expr { kind, span }
}
