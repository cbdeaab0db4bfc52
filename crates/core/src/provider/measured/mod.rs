//! Plans any type of the provider data from what was measured about it.

mod framework;
mod old_sdk;
mod place;
mod replacing;

use super::{AttributeSchema, OnUpdate, PlannedObject, Provider, Request, rules};
use crate::value::{Data, Value};

pub struct Measured;

impl Provider for Measured {
    fn plan(&self, request: &Request) -> PlannedObject {
        let configured = rules::with_derived_arguments(request);
        let request = Request {
            configured: &configured,
            ..*request
        };
        if request.schema.legacy {
            old_sdk::plan(&request)
        } else {
            framework::plan(&request)
        }
    }
}

impl AttributeSchema {
    /// Whether an update makes this unknown, given which top-level members it changes.
    fn is_recomputed(&self, configured: &Value, changed: &dyn Fn(&str) -> bool) -> bool {
        let is_left_to_provider = self.computed && self.default.is_none() && configured.is_null();
        is_left_to_provider
            && match &self.on_update {
                OnUpdate::Kept => false,
                OnUpdate::Unknown => true,
                OnUpdate::UnknownAfter(causes) => causes.iter().any(|cause| changed(cause)),
            }
    }
}

/// Null, or an empty string or collection. A `false` or a `0` does differ from null.
fn is_blank(value: &Value) -> bool {
    value.is_empty() && !matches!(value.data(), Data::Bool(_) | Data::Number(_))
}
