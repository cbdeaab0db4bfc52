//! The shape of Terraform's state file, version 4. `A` holds an object's attributes.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::collections::BTreeMap;

pub const VERSION: u64 = 4;
pub const TERRAFORM_VERSION: &str = "1.15.5";

#[derive(Default, Serialize, Deserialize)]
#[serde(default, bound(deserialize = "A: Default + Deserialize<'de>"))]
pub struct StateFile<A> {
    pub version: Option<u64>,
    pub terraform_version: String,
    pub serial: u64,
    pub lineage: String,
    pub outputs: BTreeMap<String, OutputEntry>,
    pub resources: Vec<ResourceEntry<A>>,
}

#[derive(Serialize, Deserialize)]
pub struct OutputEntry {
    pub value: Json,
    #[serde(rename = "type", default)]
    pub ty: Json,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sensitive: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "A: Default + Deserialize<'de>"))]
pub struct ResourceEntry<A> {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub module: String,
    pub mode: String,
    #[serde(rename = "type")]
    pub type_name: String,
    pub name: String,
    #[serde(default)]
    pub provider: String,
    #[serde(default)]
    pub instances: Vec<InstanceEntry<A>>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, bound(deserialize = "A: Default + Deserialize<'de>"))]
pub struct InstanceEntry<A> {
    #[serde(skip_serializing_if = "Json::is_null")]
    pub index_key: Json,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deposed: Option<String>,
    pub schema_version: u64,
    pub attributes: A,
    pub sensitive_attributes: Vec<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub identity_schema_version: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub identity: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub private: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dependencies: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub create_before_destroy: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marker: Option<String>,
}

/// The fields of an entry that planning does not read, which are kept to be written back.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    pub identity_schema_version: Option<u64>,
    pub identity: Option<Json>,
    pub private: Option<String>,
    /// The marker of a `CloudObject`. Only a file that saves the simulated cloud has it.
    pub marker: Option<String>,
}
