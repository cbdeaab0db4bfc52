//! Reads a `terraform_remote_state` whose backend is a local file.

use crate::folder::{self, Folder};
use crate::surroundings::DEFAULT_WORKSPACE;
use crate::value::{Type, Value, convert};
use serde::Deserialize;
use serde_json::Value as Json;
use std::collections::BTreeMap;

#[derive(Deserialize)]
struct StateFile {
    outputs: BTreeMap<String, Output>,
}

#[derive(Deserialize)]
struct Output {
    value: Json,
    #[serde(rename = "type")]
    ty: Json,
}

/// The data source's whole answer. None for another backend, or if the file is not at hand.
pub fn read(arguments: &Value, files: &dyn Folder) -> Option<Value> {
    arguments.text("backend").filter(|kind| *kind == "local")?;
    let config = arguments.field("config");
    let path = match arguments.text("workspace").unwrap_or(DEFAULT_WORKSPACE) {
        DEFAULT_WORKSPACE => config
            .text("path")
            .unwrap_or("terraform.tfstate")
            .to_owned(),
        workspace => {
            let folder = config
                .text("workspace_dir")
                .unwrap_or("terraform.tfstate.d");
            format!("{folder}/{workspace}/terraform.tfstate")
        }
    };
    let path = match path.starts_with('/') {
        true => path,
        false => folder::join("", &path),
    };
    let file: StateFile = serde_json::from_slice(&files.read(&path)?).ok()?;
    let defaults = arguments.field("defaults");
    let mut outputs = defaults.fields().cloned().unwrap_or_default();
    for (name, output) in file.outputs {
        let ty = Type::from_json(&output.ty)?;
        let value = convert(&Value::from_json(&output.value), &ty);
        outputs.insert(name.into(), value.ok()?);
    }
    Some(arguments.with("outputs", Value::object(outputs)))
}
