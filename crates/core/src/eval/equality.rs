//! The language's `==`, and what can be said of an unknown value before it is known.

use crate::value::{Data, Number, Type, Unknown, Value};

/// `None` when the answer is known only after apply.
pub(super) fn equals(a: &Value, b: &Value) -> Option<bool> {
    match (a.as_unknown(), b.as_unknown()) {
        (Some(_), Some(_)) => return None,
        (Some(unknown), None) => return rules_out(unknown, b).then_some(false),
        (None, Some(unknown)) => return rules_out(unknown, a).then_some(false),
        (None, None) => {}
    }
    if a.is_null() || b.is_null() {
        return Some(a.is_null() && b.is_null());
    }
    if a.is_wholly_known() && b.is_wholly_known() {
        return Some(a == b);
    }
    let (a_type, b_type) = (a.ty(), b.ty());
    if a.has_undecided_type() || b.has_undecided_type() {
        return (!fits(&a_type, &b_type) && !fits(&b_type, &a_type)).then_some(false);
    }
    if a_type != b_type {
        return Some(false);
    }
    if matches!(a_type, Type::Set(_)) {
        return None;
    }
    let same_keys = a
        .fields()
        .zip(b.fields())
        .is_none_or(|(a, b)| a.keys().eq(b.keys()));
    if a.member_count() != b.member_count() || !same_keys {
        return Some(false);
    }
    let mut answers = a.members().zip(b.members()).map(|(a, b)| equals(a, b));
    answers
        .find(|answer| *answer != Some(true))
        .unwrap_or(Some(true))
}

/// Whether the types are the same wherever `pattern` is decided.
fn fits(ty: &Type, pattern: &Type) -> bool {
    let same_shape = match (ty, pattern) {
        (_, Type::Dynamic) => return true,
        (Type::Tuple(a), Type::Tuple(b)) => a.len() == b.len(),
        (Type::Object(a), Type::Object(b)) => a.keys().eq(b.keys()),
        _ => std::mem::discriminant(ty) == std::mem::discriminant(pattern),
    };
    let mut pairs = ty.member_types().into_iter().zip(pattern.member_types());
    same_shape && pairs.all(|(ty, pattern)| fits(&ty, &pattern))
}

fn rules_out(unknown: &Unknown, known: &Value) -> bool {
    match known.data() {
        Data::Null(_) => unknown.not_null,
        _ if !fits(&known.ty(), &unknown.ty) => true,
        Data::String(text) => !text.starts_with(&unknown.prefix),
        _ => {
            let range = Range::of(known);
            let own = Range {
                least: unknown.least.clone(),
                most: unknown.most.clone(),
            };
            range.is_below(&own) || own.is_below(&range)
        }
    }
}

/// Inclusive bounds on a number, or on the length of a collection.
pub(super) struct Range {
    pub least: Option<Number>,
    pub most: Option<Number>,
}

impl Range {
    pub fn of(value: &Value) -> Range {
        let length = value.member_count().map(Number::from);
        let (least, most) = match value.data() {
            Data::Number(number) => (Some(number.clone()), Some(number.clone())),
            Data::Unknown(unknown) => {
                let empty = unknown.ty.element().map(|_| Number::ZERO);
                (unknown.least.clone().or(empty), unknown.most.clone())
            }
            _ if value.has_known_length() => (length.clone(), length),
            _ => (Some(1_i64.into()), length),
        };
        Range { least, most }
    }

    pub fn is_below(&self, other: &Range) -> bool {
        matches!((&self.most, &other.least), (Some(most), Some(least)) if most < least)
    }

    pub fn union(self, other: Range) -> Range {
        Range {
            least: self.least.zip(other.least).map(|(a, b)| a.min(b)),
            most: self.most.zip(other.most).map(|(a, b)| a.max(b)),
        }
    }

    /// A value within these bounds, which is a known one if they leave no choice.
    pub fn bounding(self, unknown: Unknown) -> Value {
        Unknown {
            least: self.least,
            most: self.most,
            ..unknown
        }
        .into()
    }
}

/// A bool, or an unknown one for `None`.
pub(super) fn answer(answer: Option<bool>) -> Value {
    answer.map_or_else(|| Value::unknown_not_null(Type::Bool), Value::from)
}
