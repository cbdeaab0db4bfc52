//! How the real clouds name, and refuse, the kinds of object that lessons use.

mod aws;
mod azure;

use super::Refusal;
use crate::value::Value;

/// Providers whose resources live in the state alone.
const LOCAL_PROVIDERS: &[&str] = &["terraform_", "random_", "null_", "time_", "tls_"];

pub fn is_remote(type_name: &str) -> bool {
    !LOCAL_PROVIDERS
        .iter()
        .any(|prefix| type_name.starts_with(prefix))
}

pub struct Kind {
    type_name: &'static str,
    /// Templates for what the cloud computes, filled in this order; `template` has their syntax.
    /// A dotted name is an attribute of a first block.
    computed: &'static [(&'static str, &'static str)],
    /// Arguments that the provider does not read back, and so leaves null.
    pub unread: &'static [&'static str],
    /// Attributes that no two objects may share, taken together.
    unique: &'static [&'static str],
    /// A size that cannot be lowered.
    grows_only: Option<&'static str>,
    pub holds_data: bool,
}

const PLAIN: Kind = Kind {
    type_name: "",
    computed: &[],
    unread: &[],
    unique: &[],
    grows_only: None,
    holds_data: false,
};

/// Every object of Kubernetes is named by its metadata.
const KUBERNETES: &[(&str, &str)] = &[
    ("id", "{metadata.namespace}/{metadata.name}"),
    ("metadata.resource_version", "1"),
    ("metadata.uid", "{uuid}"),
];

const NAMESPACE: Kind = Kind {
    computed: &[
        ("id", "{metadata.name}"),
        ("metadata.resource_version", "1"),
        ("metadata.uid", "{uuid}"),
    ],
    unique: &["id"],
    holds_data: true,
    ..PLAIN
};

const OTHERS: &[Kind] = &[
    Kind {
        type_name: "kubernetes_namespace",
        ..NAMESPACE
    },
    Kind {
        type_name: "kubernetes_namespace_v1",
        ..NAMESPACE
    },
    Kind {
        type_name: "terraform_data",
        computed: &[("id", "{uuid}")],
        ..PLAIN
    },
];

pub fn find(type_name: &str) -> Option<&'static Kind> {
    let mut kinds = aws::KINDS.iter().chain(azure::KINDS).chain(OTHERS);
    kinds.find(|kind| kind.type_name == type_name)
}

/// Templates for a type, or for its whole provider.
pub fn templates(type_name: &str) -> &'static [(&'static str, &'static str)] {
    match find(type_name) {
        Some(kind) => kind.computed,
        None if type_name.starts_with("kubernetes_") => KUBERNETES,
        None => &[],
    }
}

impl Kind {
    fn unique_parts(&self, object: &Value) -> Vec<String> {
        self.unique
            .iter()
            .map(|name| format!("{name} = {}", object.field(name).to_json_text()))
            .collect()
    }

    pub fn unique_name(&self, object: &Value) -> Option<String> {
        let is_named = object
            .get(self.unique.last()?)
            .is_some_and(|name| !name.is_null() && name.as_str() != Some(""));
        is_named.then(|| format!("{} {}", self.type_name, self.unique_parts(object).join(" ")))
    }

    pub fn taken(&self, object: &Value, holder: &str) -> Refusal {
        let hidden = self
            .unique
            .iter()
            .any(|name| object.field(name).has_sensitive());
        let what = if hidden {
            self.unique.join(" and ")
        } else {
            self.unique_parts(object).pop().unwrap_or_default()
        };
        let holder = if hidden { "another object" } else { holder };
        Refusal {
            summary: format!("This {} already exists", self.type_name),
            detail: format!("The cloud refuses a second one with {what}: {holder} has it."),
        }
    }

    pub fn check_update(&self, old: &Value, new: &Value) -> Result<(), Refusal> {
        let Some(size) = self.grows_only else {
            return Ok(());
        };
        match (old.field(size).as_number(), new.field(size).as_number()) {
            (Some(old), Some(new)) if new < old => Err(Refusal {
                summary: "A disk cannot be made smaller".into(),
                detail: format!(
                    "{size} would go from {old} to {new}. The plan cannot tell; the cloud refuses when it is asked."
                ),
            }),
            _ => Ok(()),
        }
    }
}
