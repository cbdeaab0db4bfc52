//! `terraform_data`, the one resource type that Terraform itself provides, and its one data source.

use super::{PlannedObject, Provider, Request};
use crate::value::{Path, Type, Value};

pub const TYPE_NAME: &str = "terraform_data";

pub const FACTS: &str = r#"{"type":"terraform_data","version":0,"legacy":false,"block":{"attributes":{
    "id":{"type":"string","computed":true,"on_create":"unknown"},
    "input":{"type":"dynamic","optional":true,"replace":"never"},
    "output":{"type":"dynamic","computed":true},
    "triggers_replace":{"type":"dynamic","optional":true,"replace":"always"}}}}"#;

pub const REMOTE_STATE: &str = "terraform_remote_state";

pub const REMOTE_STATE_FACTS: &str = r#"{"type":"terraform_remote_state","version":0,"legacy":false,"block":{"attributes":{
    "backend":{"type":"string","required":true},
    "config":{"type":"dynamic","optional":true},
    "defaults":{"type":"dynamic","optional":true},
    "outputs":{"type":"dynamic","computed":true},
    "workspace":{"type":"string","optional":true}}}}"#;

pub struct Builtin;

impl Provider for Builtin {
    fn plan(
        &self,
        Request {
            prior, configured, ..
        }: &Request,
    ) -> PlannedObject {
        let (input, trigger) = (
            configured.field("input"),
            configured.field("triggers_replace"),
        );
        let replaced = !prior.is_null() && trigger != prior.field("triggers_replace");
        let is_new = prior.is_null() || replaced;
        let output = match is_new {
            true if input.is_null() => Value::NULL,
            false if input == prior.field("input") => prior.field("output"),
            _ => Value::unknown(input.ty()),
        };
        let id = if is_new {
            Value::unknown_not_null(Type::String)
        } else {
            prior.field("id")
        };
        let value = configured.map_members(|step, member| match step.name().map(|name| &**name) {
            Some("id") => id.clone(),
            Some("output") => output.clone(),
            _ => member.clone(),
        });
        PlannedObject {
            value,
            replace_paths: replaced
                .then(|| Path::attribute("triggers_replace"))
                .into_iter()
                .collect(),
            doubts: Vec::new(),
        }
    }
}
