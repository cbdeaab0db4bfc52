//! Reads and writes Terraform's state file, version 4.

use super::{Instance, State, codec};
use crate::address::{Address, Key, Mode, ResourceName};
use crate::collections::HashMap;
use crate::config::Endpoint;
use crate::diagnostic::{Diagnostic, Result};
use crate::provider::{Schema, Schemas};
use crate::report::Tier;
use crate::value::{Name, Type, Value};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const VERSION: u64 = 4;
const TERRAFORM_VERSION: &str = "1.15.5";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StateFile {
    version: Option<u64>,
    terraform_version: String,
    serial: u64,
    lineage: String,
    outputs: BTreeMap<String, OutputEntry>,
    resources: Vec<ResourceEntry>,
}

#[derive(Serialize, Deserialize)]
struct OutputEntry {
    value: Json,
    #[serde(rename = "type", default)]
    ty: Json,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    sensitive: bool,
}

#[derive(Serialize, Deserialize)]
struct ResourceEntry {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    module: String,
    mode: String,
    #[serde(rename = "type")]
    type_name: String,
    name: String,
    #[serde(default)]
    provider: String,
    #[serde(default)]
    instances: Vec<InstanceEntry>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct InstanceEntry {
    #[serde(skip_serializing_if = "Json::is_null")]
    index_key: Json,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deposed: Option<String>,
    schema_version: u64,
    attributes: Json,
    sensitive_attributes: Vec<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    identity_schema_version: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    identity: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    private: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dependencies: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    create_before_destroy: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    marker: Option<String>,
}

/// What an entry holds that no plan reads.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    identity_schema_version: Option<u64>,
    identity: Option<Json>,
    private: Option<String>,
    /// Only in a file that stands for the cloud.
    pub marker: Option<String>,
}

fn unreadable(detail: String) -> Diagnostic {
    Diagnostic::error(None, "Unsupported state file format")
        .detail(detail)
        .hint("terraform state pull prints the state of a folder in the form that is read here.")
}

/// A file with nothing in it is an empty state, as it is to Terraform.
pub fn read(text: &str, schemas: &Schemas) -> Result<State> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Ok(State::default());
    }
    let file: StateFile = serde_json::from_str(text)
        .map_err(|error| unreadable(format!("This is not the JSON of a state: {error}.")))?;
    match file.version {
        Some(VERSION) => {}
        Some(other) => {
            return Err(unreadable(format!(
                "This state is of version {other}. Only version 4, from Terraform 0.12 on, is \
                 read."
            )));
        }
        None => {
            return Err(unreadable(
                "This JSON has no \"version\", so it is not a state file.".into(),
            ));
        }
    }
    let mut state = State {
        serial: file.serial,
        lineage: file.lineage.into(),
        ..State::default()
    };
    for (name, output) in file.outputs {
        let value = codec::decode(
            &output.value,
            &Type::from_json(&output.ty).unwrap_or(Type::Dynamic),
        )
        .map_err(|_| {
            unreadable(format!(
                "The output {name} is not of the type written beside it."
            ))
        })?;
        state
            .outputs
            .insert(name.into(), value.marked(output.sensitive));
    }
    let mut modules = HashMap::from_iter([(String::new(), Default::default())]);
    for resource in file.resources {
        if !modules.contains_key(&resource.module) {
            let path = Endpoint::parse(&resource.module)
                .map_err(|error| unreadable(error.detail.clone()))?;
            modules.insert(resource.module.clone(), path.into_instance().module());
        }
        let mode = if resource.mode == "data" {
            Mode::Data
        } else {
            Mode::Managed
        };
        let name = ResourceName {
            mode,
            type_name: resource.type_name.into(),
            name: resource.name.into(),
        };
        let block = Address {
            module: modules[&resource.module].clone(),
            resource: name,
            key: Key::None,
        };
        let (schema, provider) = (
            schemas.find(mode, &block.resource.type_name),
            Name::from(resource.provider),
        );
        for mut entry in resource.instances {
            let address = block
                .with_key(Key::from_value(&Value::from_json(&entry.index_key)).unwrap_or_default());
            let deposed = entry.deposed.take();
            let instance = entry.into_instance(&address, schema.clone(), provider.clone())?;
            let displaced = match deposed {
                Some(key) => state
                    .deposed
                    .insert((address.clone(), key.into()), instance),
                None => state.instances.insert(address.clone(), instance),
            };
            if displaced.is_some() {
                return Err(unreadable(format!("{address} stands in this state twice.")));
            }
        }
    }
    Ok(state)
}

impl InstanceEntry {
    fn into_instance(
        self,
        address: &Address,
        schema: Option<Rc<Schema>>,
        provider: Name,
    ) -> Result<Instance> {
        if !self.attributes.is_object() {
            return Err(unreadable(format!(
                "{address} has no \"attributes\" object."
            )));
        }
        let (value, schema) = match schema {
            Some(schema) => {
                let misfit = |name| {
                    unreadable(format!(
                        "In {address}, {name} is not of the type that the provider gives it."
                    ))
                };
                (
                    schema.block.marked(
                        &codec::decode(&self.attributes, &schema.block.ty).map_err(misfit)?,
                    ),
                    schema,
                )
            }
            None => {
                let value = Value::from_json(&self.attributes);
                let inferred =
                    Schema::inferred(&address.resource.type_name, &[&value], &BTreeSet::new());
                (
                    value,
                    Rc::new(Schema {
                        version: self.schema_version,
                        ..inferred
                    }),
                )
            }
        };
        let paths = self
            .sensitive_attributes
            .iter()
            .filter_map(codec::decode_path);
        let value = paths.fold(value, |value, path| {
            value.replaced(&path.0, &|part| part.clone().marked(true))
        });
        let Self {
            identity_schema_version,
            identity,
            private,
            marker,
            ..
        } = self;
        Ok(Instance {
            tainted: self.status.as_deref() == Some("tainted"),
            create_before_destroy: self.create_before_destroy,
            dependencies: self.dependencies.into(),
            extras: Rc::new(Extras {
                identity_schema_version,
                identity,
                private,
                marker,
            }),
            ..Instance::new(value, schema, provider)
        })
    }

    fn of(key: &Key, deposed: Option<&Name>, instance: &Instance) -> Self {
        let Instance { value, schema, .. } = instance;
        let Extras {
            identity_schema_version,
            identity,
            private,
            marker,
        } = (*instance.extras).clone();
        Self {
            index_key: match key {
                Key::None => Json::Null,
                Key::Index(index) => (*index).into(),
                Key::Name(name) => (**name).into(),
            },
            status: instance.tainted.then(|| "tainted".into()),
            deposed: deposed.map(Name::to_string),
            schema_version: schema.version,
            attributes: if schema.tier == Tier::Unknown {
                value.to_json()
            } else {
                codec::encode(value, &schema.block.ty)
            },
            sensitive_attributes: value
                .sensitive_paths()
                .iter()
                .map(codec::encode_path)
                .collect(),
            dependencies: instance.dependencies.to_vec(),
            create_before_destroy: instance.create_before_destroy,
            identity_schema_version,
            identity,
            private,
            marker,
        }
    }
}

pub fn write(state: &State) -> String {
    let current = state
        .instances
        .iter()
        .map(|(address, instance)| (address, None, instance));
    let deposed = state
        .deposed
        .iter()
        .map(|((address, key), instance)| (address, Some(key), instance));
    let mut resources: BTreeMap<Address, ResourceEntry> = BTreeMap::new();
    for (address, deposed, instance) in current.chain(deposed) {
        let resource = resources
            .entry(address.with_key(Key::None))
            .or_insert_with(|| ResourceEntry {
                module: address.module.to_string(),
                mode: if address.resource.mode == Mode::Data {
                    "data"
                } else {
                    "managed"
                }
                .into(),
                type_name: address.resource.type_name.to_string(),
                name: address.resource.name.to_string(),
                provider: instance.provider.to_string(),
                instances: Vec::new(),
            });
        resource
            .instances
            .push(InstanceEntry::of(&address.key, deposed, instance));
    }
    let output = |(name, value): (&Name, &Value)| {
        (
            name.to_string(),
            OutputEntry {
                value: value.to_json(),
                ty: value.ty().to_json(),
                sensitive: value.is_sensitive(),
            },
        )
    };
    let file = StateFile {
        version: Some(VERSION),
        terraform_version: TERRAFORM_VERSION.into(),
        serial: state.serial,
        lineage: state.lineage.to_string(),
        outputs: state.outputs.iter().map(output).collect(),
        resources: resources.into_values().collect(),
    };
    serde_json::to_string_pretty(&file).unwrap_or_default() + "\n"
}
