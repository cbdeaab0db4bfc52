//! The steps that say what an update or a replacement changes in an object.

use super::Chain;
use crate::dependencies::TRIGGERS;
use crate::explain::Cause;
use crate::objects::{ChangeId, attribute, steps, value_at};

/// A value whose `Value::weight` is over this is too large to quote in a sentence.
const HEAVIEST_VALUE: u64 = 50;

impl Chain<'_> {
    /// The whole chain of an object that changes because of its own arguments.
    pub fn edited(&mut self, id: ChangeId) {
        let arguments = self.evidence.deciding_arguments(id);
        let has_edit = arguments.iter().any(|name| self.push_edits(id, name));
        if !has_edit && let Some(drift) = self.evidence.drift.get(self.objects.address(id)) {
            let has_drifted = |name: &&&str| drift.before.get(name) != drift.after.get(name);
            let names = Vec::from_iter(
                arguments
                    .iter()
                    .filter(has_drifted)
                    .map(|it| it.to_string()),
            );
            if !names.is_empty() {
                self.push(id, Cause::Drift(names), None);
            }
        }
        let start = self.steps.len();
        self.rewrite(id);
        // An edit to the argument itself has already said what changes.
        if has_edit
            && arguments.len() == 1
            && let [edit, change, _] = &self.steps[start - 1..]
            && edit.place == change.place
        {
            self.steps.remove(start);
        }
    }

    /// The last steps of a chain: what changes, and whether that can be done in place.
    pub fn rewrite(&mut self, id: ChangeId) {
        let arguments = self.evidence.deciding_arguments(id);
        match arguments[..] {
            [] => self.push_at_block(id, Cause::Unspecified),
            [TRIGGERS, ..] => self.push_at_block(id, Cause::Triggered),
            [first, ..] => {
                let cause = self.what_changes(id, &arguments);
                self.push(id, cause, self.argument_place(id, first));
                self.push_at_block(id, Cause::Rewritten);
            }
        }
    }

    fn what_changes(&self, id: ChangeId, arguments: &[&str]) -> Cause {
        let (objects, change) = (self.objects, &self.objects.changes[id]);
        let mut paths = objects.changed_paths(id);
        paths.retain(|path| arguments.contains(&attribute(path)));
        let names = || arguments.iter().map(|name| name.to_string()).collect();
        match paths[..] {
            [path] if arguments.len() == 1 => {
                let values = [&change.before, &change.after].map(|object| value_at(object, path));
                let is_secret = values.iter().any(|value| value.has_sensitive());
                let is_large = values.iter().any(|value| value.weight() > HEAVIEST_VALUE);
                // The keys inside a secret map are secret too.
                let named = steps(path).filter(|step| step.parse::<usize>().is_err());
                let shown = named.take(if is_secret { 1 } else { usize::MAX });
                Cause::ValueChanges {
                    path: shown.map(str::to_owned).collect(),
                    values: (!is_secret && !is_large).then_some(values),
                }
            }
            [] if arguments.iter().all(|name| objects.is_unknown(id, name)) => {
                Cause::ArgumentsUnknown(names())
            }
            _ => Cause::ArgumentsChange(names()),
        }
    }
}
