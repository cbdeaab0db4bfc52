//! Evaluates `condition ? then : otherwise`.

use super::equality::Range;
use super::evaluator::{Evaluator, anything, as_condition};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::syntax::{BinaryOperator, Expr, ExprKind, UnaryOperator};
use crate::value::{Type, Unknown, Value, convert, unify};

/// Both branches are evaluated, since both decide the type, but only the chosen one may fail.
pub(super) struct Branch {
    pub value: Value,
    pub error: Option<Diagnostic>,
}

impl Evaluator<'_> {
    pub(super) fn conditional(
        &mut self,
        condition: &Expr,
        then: &Expr,
        otherwise: &Expr,
    ) -> Result<Value> {
        let branches = [self.branch(then)?, self.branch(otherwise)?];
        self.choose(condition, branches, then.span.to(otherwise.span))
    }

    fn branch(&mut self, expr: &Expr) -> Result<Branch> {
        Ok(match self.attempt(expr)? {
            Ok(value) => Branch { value, error: None },
            Err(error) => Branch {
                value: self.partial_value(expr)?,
                error: Some(error),
            },
        })
    }

    /// As much as can be said of an expression that failed: `[web[0].id]` is still a tuple.
    fn partial_value(&mut self, expr: &Expr) -> Result<Value> {
        use BinaryOperator::{Add, Divide, Multiply, Remainder, Subtract};
        let part: fn(&mut Self, &Expr) -> Result<Value> = |this, part| Ok(this.branch(part)?.value);
        Ok(match &expr.kind {
            ExprKind::Parenthesized(inner) => self.partial_value(inner)?,
            ExprKind::Tuple(items) => Value::tuple(
                items
                    .iter()
                    .map(|item| part(self, item))
                    .collect::<Result<_>>()?,
            ),
            ExprKind::Object(pairs) => {
                let object = self.object(pairs, part);
                self.catch(object)?.unwrap_or_else(|_| anything())
            }
            ExprKind::Template(_) => Value::unknown_not_null(Type::String),
            ExprKind::Unary(UnaryOperator::Negate, _)
            | ExprKind::Binary(Add | Subtract | Multiply | Divide | Remainder, ..) => {
                Value::unknown(Type::Number)
            }
            ExprKind::Unary(..) | ExprKind::Binary(..) => Value::unknown(Type::Bool),
            _ => anything(),
        })
    }

    pub(super) fn choose(
        &mut self,
        condition: &Expr,
        branches: [Branch; 2],
        span: Span,
    ) -> Result<Value> {
        let [then, otherwise] = branches;
        let test = self.evaluate(condition)?;
        if test.is_null() {
            return Err(Diagnostic::error(condition.span, "Null condition")
                .detail("A condition must be true or false, and this one is null."));
        }
        let (a, b) = (then.value, otherwise.value);
        let marks = (test.marks() | a.marks() | b.marks()).secret();
        if !test.is_known() {
            return Ok(either(&a, &b, self.result_type(&a, &b, span)?).with_marks(marks));
        }
        let test =
            as_condition(&test, condition.span, "Incorrect condition type").map_err(|error| {
                error.hint("Compare it with something, as in x != \"\" or length(x) > 0.")
            })?;
        let is_true = test.as_bool() == Some(true);
        let inputs = [a, b, test];
        let [a, b, _] = &inputs;
        let result = self.context.remember(span, "?", &inputs, &mut || {
            let ty = self.result_type(a, b, span)?;
            convert(if is_true { a } else { b }, &ty).map_err(|_| inconsistent(a, b, span))
        })?;
        match if is_true { then.error } else { otherwise.error } {
            Some(error) => Err(error),
            None => Ok(result.with_marks(marks)),
        }
    }

    fn result_type(&self, a: &Value, b: &Value, span: Span) -> Result<Type> {
        self.context.charge_type(&a.ty(), 0, span)?;
        self.context.charge_type(&b.ty(), 0, span)?;
        match (a.ty(), b.ty()) {
            (Type::Dynamic, other) if a.is_null() && !a.is_secret() => Ok(other),
            (other, Type::Dynamic) if b.is_null() && !b.is_secret() => Ok(other),
            (Type::Dynamic, _) | (_, Type::Dynamic) => Ok(Type::Dynamic),
            (a_type, b_type) => unify(&[a_type, b_type]).ok_or_else(|| inconsistent(a, b, span)),
        }
    }
}

/// The unknown result for an unknown condition, with whatever is true of both branches.
fn either(a: &Value, b: &Value, ty: Type) -> Value {
    if a.is_null() && b.is_null() {
        return Value::null(ty);
    }
    let not_null = |value: &Value| {
        value
            .as_unknown()
            .map_or(!value.is_null(), |unknown| unknown.not_null)
    };
    let has_range = a.ty() == b.ty() && (ty == Type::Number || a.ty().element().is_some());
    let unknown = Unknown {
        not_null: not_null(a) && not_null(b),
        ..Unknown::of(ty)
    };
    if has_range {
        Range::of(a).union(Range::of(b)).bounding(unknown)
    } else {
        unknown.into()
    }
}

fn inconsistent(a: &Value, b: &Value, span: Span) -> Diagnostic {
    let (a, b) = (a.ty().with_article(), b.ty().with_article());
    let detail = if a == b {
        format!("Each result is {a}, but what they hold cannot be brought to one type.")
    } else {
        format!("One result is {a} and the other is {b}, and no type holds both.")
    };
    Diagnostic::error(span, "Inconsistent conditional result types")
        .detail(detail)
        .hint("Give both results the same shape, or use null for the one that means nothing.")
}
