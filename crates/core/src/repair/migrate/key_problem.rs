//! The reasons why a collection's entries cannot be `for_each` keys, with a message for each.

use super::code::obstacle;
use crate::diagnostic::{Diagnostic, Span};

pub type Keyed<T> = std::result::Result<T, KeyProblem>;

pub enum KeyProblem {
    Sensitive,
    Unknown,
    Repeated,
    Nameless,
}

impl KeyProblem {
    pub fn explained(self, span: Span) -> Diagnostic {
        match self {
            Self::Sensitive => sensitive(span),
            Self::Unknown => obstacle(
                span,
                "These entries are known only after apply, and for_each needs its keys in every \
                 plan.",
            )
            .hint(
                "Count the list of names that they are made from, or pass a map from names to \
                 these values.",
            ),
            Self::Repeated => obstacle(
                span,
                "Two of these entries are the same, so they would share one key and one object \
                 would be lost.",
            )
            .hint("Give each entry a name of its own, in a map or in a list of objects."),
            Self::Nameless => obstacle(
                span,
                "These entries hold no string or number that could name them.",
            )
            .hint("Give each entry a name attribute."),
        }
    }
}

pub fn sensitive(span: Span) -> Diagnostic {
    obstacle(
        span,
        "This is sensitive, and keys show in every address and plan.",
    )
    .hint("Count a list of names that are not secret, and look the secrets up by name.")
}
