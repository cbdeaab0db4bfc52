//! Evaluates the arithmetic, comparison and logical operators.

use super::Context;
use super::equality::{Range, answer, equals};
use super::evaluator::{Evaluator, require};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::limits::NUMBER_DIGITS;
use crate::syntax::{BinaryOperator, Expr, UnaryOperator};
use crate::value::{Number, Type, Value};

impl Evaluator<'_> {
    pub(super) fn unary(
        &mut self,
        operator: UnaryOperator,
        operand: &Expr,
        span: Span,
    ) -> Result<Value> {
        let ty = match operator {
            UnaryOperator::Negate => Type::Number,
            UnaryOperator::Not => Type::Bool,
        };
        let value = as_operand(&self.evaluate(operand)?, &ty, operand.span)?;
        let result = match (value.as_number(), value.as_bool()) {
            (Some(number), _) => number.negated().into(),
            (_, Some(flag)) => (!flag).into(),
            _ if value.is_null() => return Err(null_operand(span)),
            _ => Value::unknown_not_null(ty),
        };
        Ok(result.with_marks(value.marks()))
    }

    pub(super) fn binary(
        &mut self,
        operator: BinaryOperator,
        left: &Expr,
        right: &Expr,
        span: Span,
    ) -> Result<Value> {
        use BinaryOperator::*;
        if let And | Or = operator {
            return self.logic(operator == Or, left, right, span);
        }
        let (a, b) = (self.evaluate(left)?, self.evaluate(right)?);
        let marks = a.marks_deep() | b.marks_deep();
        if let Equal | NotEqual = operator {
            if a.member_count() == b.member_count() {
                self.context
                    .charge_bytes(a.weight().min(b.weight()), span)?;
            }
            let same = equals(&a, &b).map(|same| same == (operator == Equal));
            return Ok(answer(same).with_marks(marks));
        }
        let number = |value: &Value, span| {
            as_operand(value, &Type::Number, span).map_err(|error| match (operator, value.ty()) {
                (Add, Type::String) => error.hint("To join strings, use a template: \"${a}${b}\"."),
                (Add, Type::List(_) | Type::Tuple(_)) => {
                    error.hint("To join lists, use concat(a, b).")
                }
                _ => error,
            })
        };
        let (a, b) = (number(&a, left.span)?, number(&b, right.span)?);
        if a.is_null() || b.is_null() {
            return Err(null_operand(span));
        }
        let arithmetic = |operation| self.arithmetic(operation, &a, &b, span);
        let result = match operator {
            Add => arithmetic(Number::add as Operation)?,
            Subtract => arithmetic(Number::subtract)?,
            Multiply => arithmetic(Number::multiply)?,
            Divide => arithmetic(Number::divide)?,
            Remainder => arithmetic(Number::remainder)?,
            Less | LessOrEqual => answer(is_less(&a, &b, operator == LessOrEqual)),
            _ => answer(is_less(&b, &a, operator == GreaterOrEqual)),
        };
        Ok(result.with_marks(marks))
    }

    fn arithmetic(&self, operation: Operation, a: &Value, b: &Value, span: Span) -> Result<Value> {
        let (Some(a), Some(b)) = (a.as_number(), b.as_number()) else {
            return Ok(Value::unknown_not_null(Type::Number));
        };
        let result = operation(a, b).ok_or_else(|| {
            Diagnostic::error(span, "Operation failed")
                .detail("This has no answer, like zero divided by zero.")
        })?;
        checked_number(self.context, result, span)
    }

    /// Either side can settle the answer, and then an error on the other side does not count.
    fn logic(&mut self, settling: bool, left: &Expr, right: &Expr, span: Span) -> Result<Value> {
        let mut side = |expr: &Expr| match self.attempt(expr)? {
            Ok(value) => as_operand(&value, &Type::Bool, expr.span).map(Ok),
            failed => Ok(failed),
        };
        let (a, b) = (side(left)?, side(right)?);
        let marks = a.iter().chain(&b).map(Value::marks).collect();
        // Null counts as false while looking for a side that settles it.
        let truth = |side: &Result<Value>| {
            let known = side.as_ref().ok().filter(|value| value.is_known());
            known.map(|value| value.as_bool() == Some(true))
        };
        let result = match (truth(&a), truth(&b)) {
            (a, b) if a == Some(settling) || b == Some(settling) => Some(settling),
            (None, _) => a.map(|_| None)?,
            (_, None) => b.map(|_| None)?,
            _ if a?.is_null() || b?.is_null() => return Err(null_operand(span)),
            _ => Some(!settling),
        };
        Ok(answer(result).with_marks(marks))
    }
}

type Operation = fn(&Number, &Number) -> Option<Number>;

pub(super) fn checked_number(context: &Context, number: Number, span: Span) -> Result<Value> {
    if !number.is_within_limit() {
        let detail = format!("planlab limits a number to {NUMBER_DIGITS} digits.");
        return Err(context.refuse(span, "Number too large", detail));
    }
    context.charge(number.long_digits() as u64 / 2, span)?;
    Ok(number.into())
}

fn is_less(a: &Value, b: &Value, or_equal: bool) -> Option<bool> {
    if let (Some(a), Some(b)) = (a.as_number(), b.as_number()) {
        return Some(if or_equal { a <= b } else { a < b });
    }
    let (a_range, b_range) = (Range::of(a), Range::of(b));
    if a_range.is_below(&b_range) {
        Some(true)
    } else if b_range.is_below(&a_range) && (!or_equal || equals(a, b).is_some()) {
        Some(false)
    } else {
        None
    }
}

fn as_operand(value: &Value, ty: &Type, span: Span) -> Result<Value> {
    require(value, ty, span, "Invalid operand", "an operand")
}

fn null_operand(span: Span) -> Diagnostic {
    Diagnostic::error(span, "Operation failed")
        .detail("An operand is null.")
        .hint("Give it a fallback with coalesce(value, ...).")
}
