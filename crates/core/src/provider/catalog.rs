//! Finds the schema of a type, unpacking no other.

use super::{Schema, builtin, facts};
use crate::address::Mode;
use crate::collections::HashMap;
use crate::diagnostic::{Diagnostic, Span};
use crate::value::Name;
use std::cell::RefCell;
use std::rc::Rc;

/// A source of provider facts. `kind` is `"resource"` or `"data_source"`.
pub trait Catalog {
    /// The line of JSON that describes a type.
    fn facts(&self, kind: &str, type_name: &str) -> Option<String>;

    /// Every type of a provider, such as `aws`; none if the catalog does not cover it.
    fn type_names(&self, kind: &str, provider: &str) -> Vec<String>;
}

pub struct Schemas {
    catalog: Box<dyn Catalog>,
    /// Misses are not kept, since the catalog may learn a provider later.
    found: RefCell<HashMap<(Mode, Name), Rc<Schema>>>,
}

fn kind(mode: Mode) -> &'static str {
    if mode == Mode::Data {
        "data_source"
    } else {
        "resource"
    }
}

impl Schemas {
    pub fn new(catalog: Box<dyn Catalog>) -> Self {
        Self {
            catalog,
            found: RefCell::default(),
        }
    }

    pub fn find(&self, mode: Mode, type_name: &Name) -> Option<Rc<Schema>> {
        let key = (mode, type_name.clone());
        if let Some(schema) = self.found.borrow().get(&key) {
            return Some(schema.clone());
        }
        let line = match (mode, &**type_name) {
            (Mode::Managed, builtin::TYPE_NAME) => builtin::FACTS.to_owned(),
            (Mode::Data, builtin::REMOTE_STATE) => builtin::REMOTE_STATE_FACTS.to_owned(),
            _ => self.catalog.facts(kind(mode), type_name)?,
        };
        let schema = Rc::new(facts::parse(mode, &line)?);
        self.found.borrow_mut().insert(key, schema.clone());
        Some(schema)
    }

    /// The error for a type that was not found, if its provider is covered and so would refuse it.
    pub fn refusal(&self, mode: Mode, type_name: &Name, span: Option<Span>) -> Option<Diagnostic> {
        let provider = type_name.split('_').next()?;
        let (what, other_mode, other_block) = match mode {
            Mode::Managed => ("resource type", Mode::Data, "data"),
            Mode::Data => ("data source", Mode::Managed, "resource"),
        };
        let names = match (mode, provider) {
            (Mode::Managed, "terraform") => vec![builtin::TYPE_NAME.to_owned()],
            (Mode::Data, "terraform") => vec![builtin::REMOTE_STATE.to_owned()],
            _ => self.catalog.type_names(kind(mode), provider),
        };
        if names.is_empty() {
            return None;
        }
        let error = Diagnostic::error(span, format!("Invalid {what}")).detail(format!(
            "The {provider} provider has no {what} called {type_name}."
        ));
        Some(match self.find(other_mode, type_name) {
            Some(_) => error.hint(format!("It goes in a {other_block} block.")),
            None => error.suggest(type_name, names),
        })
    }
}
