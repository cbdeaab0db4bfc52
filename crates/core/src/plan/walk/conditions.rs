//! Checks preconditions, postconditions, validation rules and the assertions of `check` blocks.

use super::Walk;
use crate::config::{Condition, Resource};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::plan::frames::View;
use crate::value::{Data, Type, Value, convert};

impl Walk<'_> {
    pub fn check_preconditions(&self, resource: &Resource, view: View) -> Result<()> {
        let conditions = &resource.lifecycle.preconditions;
        self.require(conditions, view, "Resource precondition failed", None)
    }

    /// Fails on the first false condition. One that is still unknown waits for apply.
    pub fn require(
        &self,
        conditions: &[Condition],
        view: View,
        summary: &str,
        blamed: Option<Span>,
    ) -> Result<()> {
        for rule in conditions {
            if let Some(message) = self.failure(rule, view)? {
                let error = Diagnostic::error(blamed.unwrap_or(rule.condition.span), summary);
                // The words are the author's own, and hold no marked value.
                return Err(error.detail(message).secret_free_if(true));
            }
        }
        Ok(())
    }

    /// The condition's message, if it is false.
    pub(super) fn failure(&self, rule: &Condition, view: View) -> Result<Option<String>> {
        let result = self.context.evaluate(&rule.condition, &view, &[])?;
        match convert(&result, &Type::Bool).as_ref().map(Value::data) {
            Ok(Data::Bool(true) | Data::Unknown(_)) => Ok(None),
            Ok(Data::Bool(false)) if self.validating => Ok(None),
            Ok(Data::Bool(false)) => {
                let message = self.context.evaluate(&rule.message, &view, &[])?;
                let readable = message.as_str().filter(|_| !message.is_secret());
                let text =
                    readable.unwrap_or("The condition is false. Its message cannot be shown.");
                Ok(Some(text.trim().to_owned()))
            }
            _ => Err(
                Diagnostic::error(rule.condition.span, "Invalid condition result")
                    .detail("A condition must be true or false."),
            ),
        }
    }
}
