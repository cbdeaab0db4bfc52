//! Checks `ephemeral` blocks, and that no import takes an ephemeral value.

use super::Walk;
use crate::address::ResourceName;
use crate::config::{ModuleId, Resource};
use crate::diagnostic::{Diagnostic, Result};
use crate::plan::arguments::Arguments;
use crate::plan::expansion::{Each, Expansion};
use crate::plan::frames::{FrameId, ROOT_FRAME};
use crate::syntax::Expr;

impl Walk<'_> {
    /// Only its provider could open it, so its result stays unknown.
    pub(super) fn ephemeral(&self, frame: FrameId, resource: &Resource) -> Result<()> {
        let arguments = Arguments::unchecked(&resource.body, resource.header)?;
        let expansion = Expansion::of(&resource.repetition, |expr| self.evaluate(frame, expr))?;
        // Instances that are not known yet are no error here, since no plan lists them.
        let instances = match expansion.filter(|_| !self.validating) {
            Some(expansion) => expansion.instances().into_iter().map(|it| it.1).collect(),
            None => vec![Each::unknown(&resource.repetition)],
        };
        for each in &instances {
            let view = self.view(frame, each);
            self.check_preconditions(resource, view)?;
            arguments.evaluate_unstored(self.context, &view)?;
        }
        Ok(())
    }

    /// An import's address and id are printed and stored. Terraform lets an ephemeral id through
    /// and prints it, which is not copied here.
    pub(super) fn refuse_ephemeral_imports(
        &self,
        module: ModuleId,
        to: &ResourceName,
    ) -> Result<()> {
        for import in self.program.config.imports_to(module, to) {
            let check = |expr: &Expr, each: &Each, summary: &str| {
                // Any other mistake is reported when the import is planned.
                let view = self.view(ROOT_FRAME, each);
                match self.context.evaluate(expr, &view, &[]) {
                    Ok(value) if value.has_ephemeral() => Err(Diagnostic::error(
                        expr.span, summary,
                    )
                    .detail("This value is ephemeral, and an import is stored in the plan.")),
                    result => Ok(result.ok()),
                }
            };
            let mut instances = vec![Each::Single];
            if let Some(expr) = &import.for_each {
                let collection = check(expr, &Each::Single, "Invalid for_each argument")?;
                let entries = collection.and_then(|it| it.entries()).into_iter().flatten();
                instances = entries
                    .map(|(key, value)| Each::Keyed { key, value })
                    .collect();
            }
            for each in &instances {
                check(&import.id, each, "Invalid import id argument")?;
                for key in import.keys() {
                    check(key, each, "Invalid expression")?;
                }
            }
        }
        Ok(())
    }
}
