//! Evaluates `for`, in expressions and in templates.

use super::evaluator::{Evaluator, anything, as_condition, as_key};
use crate::diagnostic::{Diagnostic, Result};
use crate::syntax::{Expr, For, Loop};
use crate::value::{Data, Fields, Marks, Name, Type, Value};
use std::collections::BTreeMap;

/// What a loop has found out about its result as a whole.
pub(super) struct Outcome {
    pub known: bool,
    pub marks: Marks,
    /// Of the element that the loop has reached.
    position: usize,
}

type Body<'b, 'a> = &'b mut dyn FnMut(&mut Evaluator<'a>, &mut Outcome) -> Result<()>;

impl<'a> Evaluator<'a> {
    pub(super) fn for_expression(&mut self, each: &For) -> Result<Value> {
        let mut items = Vec::new();
        // By key: the position of the first element that gave it, and the values.
        let mut groups: BTreeMap<Name, (usize, Vec<Value>)> = BTreeMap::new();
        let mut weight = 0;
        let outcome = self.iterate(&each.head, each.condition.as_ref(), &mut |this, outcome| {
            let group = match &each.key {
                None => &mut items,
                Some(key) => {
                    let Some(name) = this.key(key, outcome)? else {
                        return Ok(());
                    };
                    this.context.charge(12, key.span)?;
                    if !each.grouping
                        && let Some((first, _)) = groups.get(&name)
                    {
                        let shown = this.show(&name, outcome.marks);
                        // Without the key, only the positions lead to the mistake.
                        let which = match outcome.marks {
                            Marks::NONE => "Two elements".to_owned(),
                            _ => format!("Elements {first} and {}", outcome.position),
                        };
                        return Err(Diagnostic::error(key.span, "Duplicate object key")
                            .detail(format!("{which} both give the key {shown}."))
                            .hint(
                                "Make the keys unique, or put ... after the value to group them.",
                            ));
                    }
                    &mut groups
                        .entry(name)
                        .or_insert((outcome.position, Vec::new()))
                        .1
                }
            };
            let value = this.evaluate(&each.value)?;
            weight += value.weight();
            group.push(value);
            this.context.check_bytes(weight, each.value.span)
        })?;
        let field = |(name, (_, mut group)): (Name, (usize, Vec<Value>))| match each.grouping {
            true => (name, Value::tuple(group)),
            false => (name, group.swap_remove(0)),
        };
        let result = match each.key {
            _ if !outcome.known => anything(),
            Some(_) => Value::object(groups.into_iter().map(field).collect()),
            None => Value::tuple(items),
        };
        Ok(result.with_marks(outcome.marks))
    }

    fn key(&mut self, expr: &Expr, outcome: &mut Outcome) -> Result<Option<Name>> {
        let key = self.evaluate(expr)?;
        if key.is_null() {
            return Err(Diagnostic::error(expr.span, "Invalid object key")
                .detail("A key must be a string, and this one is null."));
        }
        outcome.known &= key.is_known();
        outcome.marks |= key.marks();
        if !key.is_known() {
            return Ok(None);
        }
        let key = as_key(&key, expr.span, "Invalid object key")?;
        Ok(match key.data() {
            Data::String(name) => Some(name.clone()),
            _ => None,
        })
    }

    fn filter(&mut self, condition: &Expr, summary_if_null: &str) -> Result<Value> {
        let test = self.evaluate(condition)?;
        if test.is_null() {
            return Err(Diagnostic::error(condition.span, summary_if_null)
                .detail("A condition must be true or false, and this one is null."));
        }
        as_condition(&test, condition.span, "Invalid 'for' condition")
    }

    /// Runs `body` for each element that passes the condition, with the loop's names bound.
    pub(super) fn iterate(
        &mut self,
        head: &Loop,
        condition: Option<&Expr>,
        body: Body<'_, 'a>,
    ) -> Result<Outcome> {
        let collection = self.evaluate(&head.collection)?;
        check_iterable(&collection, &head.collection)?;
        let (outer, in_secret_loop) = (self.bound.len(), self.in_secret_loop);
        let names = head.key_name.iter().chain([&head.value_name]);
        self.bound
            .extend(names.map(|name| (name.clone(), anything())));
        self.in_secret_loop |= collection.is_secret();
        let outcome = self.each_element(&collection, head, condition, body);
        self.bound.truncate(outer);
        self.in_secret_loop = in_secret_loop;
        outcome
    }

    fn each_element(
        &mut self,
        collection: &Value,
        head: &Loop,
        condition: Option<&Expr>,
        body: Body<'_, 'a>,
    ) -> Result<Outcome> {
        let mut outcome = Outcome {
            known: collection.is_known(),
            marks: collection.marks().secret(),
            position: 0,
        };
        let external = collection.marks().external();
        // Terraform checks the condition once on unknowns, even when there are no elements.
        if let Some(condition) = condition.filter(|_| collection.ty() != Type::Dynamic) {
            self.filter(condition, "Condition is null")?;
        }
        let last = self.bound.len() - 1;
        let mut keys = collection.fields().into_iter().flat_map(Fields::keys);
        for (position, member) in collection.members().enumerate() {
            self.context.charge(1, head.collection.span)?;
            outcome.position = position;
            self.bound[last].1 = member.clone().with_marks(external);
            if head.key_name.is_some() {
                self.bound[last - 1].1 = match (keys.next(), collection.data()) {
                    (Some(key), _) => Value::from(key.clone()).with_marks(external),
                    (None, Data::Set(_)) => member.clone().with_marks(external),
                    (None, _) => position.into(),
                };
            }
            if let Some(condition) = condition {
                let test = self.filter(condition, "Invalid 'for' condition")?;
                outcome.known &= test.is_known();
                outcome.marks |= test.marks().secret();
                if test.as_bool() != Some(true) {
                    continue;
                }
            }
            body(self, &mut outcome)?;
        }
        Ok(outcome)
    }
}

fn check_iterable(collection: &Value, expr: &Expr) -> Result<()> {
    let ty = collection.ty();
    if collection.is_null() {
        Err(Diagnostic::error(expr.span, "Iteration over null value")
            .detail("This is null, so there is nothing to go through.")
            .hint("Give it an empty default, or use coalesce(value, [])."))
    } else if ty.is_primitive() {
        let hint = match ty {
            Type::Number => "To count up to it, use range(...).",
            _ => "To go through one value, put it in brackets.",
        };
        Err(
            Diagnostic::error(expr.span, "Iteration over non-iterable value")
                .detail(format!(
                    "This is {}, and for needs a collection.",
                    ty.with_article()
                ))
                .hint(hint),
        )
    } else {
        Ok(())
    }
}
