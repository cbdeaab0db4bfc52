//! Decodes the top-level blocks in the files of one folder into the declarations of a module.

mod required_version;

use super::Endpoint;
use super::reader::{Reader, literal_text};
use super::{
    Check, Import, ModuleCall, Moved, Output, ProviderName, Removed, Resource, Settings, Variable,
    overrides,
};
use crate::address::{Mode, ResourceName};
use crate::collections::HashMap;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::syntax::{self, Argument, Block, Body};
use crate::value::Name;
use std::collections::BTreeMap;

const TOP_LEVEL: &[(&str, &[&str])] = &[
    ("terraform", &[]),
    ("provider", &["name"]),
    ("variable", &["name"]),
    ("locals", &[]),
    ("output", &["name"]),
    ("module", &["name"]),
    ("resource", &["type", "name"]),
    ("data", &["type", "name"]),
    ("ephemeral", &["type", "name"]),
    ("action", &["type", "name"]),
    ("moved", &[]),
    ("removed", &[]),
    ("import", &[]),
    ("check", &["name"]),
];

#[derive(Debug, Default)]
pub struct Declarations {
    pub variables: BTreeMap<Name, Variable>,
    pub locals: BTreeMap<Name, Argument>,
    pub outputs: BTreeMap<Name, Output>,
    pub resources: BTreeMap<ResourceName, Resource>,
    /// The `ephemeral` blocks, by `TYPE.NAME`. They never show in a plan, so they are only checked.
    pub ephemerals: BTreeMap<Name, Resource>,
    pub calls: BTreeMap<Name, ModuleCall>,
    pub providers: BTreeMap<ProviderName, ProviderBlock>,
    pub settings: Settings,
    pub moved: Vec<Moved>,
    pub removed: Vec<Removed>,
    pub imports: Vec<Import>,
    /// Positions in `imports`, by the block that they import to.
    pub imports_by_block: HashMap<Endpoint, Vec<usize>>,
    pub checks: BTreeMap<Name, Check>,
}

#[derive(Debug)]
pub struct ProviderBlock {
    pub name: ProviderName,
    pub header: Span,
    pub body: Body,
}

pub fn decode(
    primary: Vec<Body>,
    patches: Vec<Body>,
) -> std::result::Result<Declarations, Vec<Diagnostic>> {
    let blocks = merged(primary, patches).map_err(|error| vec![error])?;
    let mut declared = Declarations::default();
    let errors: Vec<_> = blocks
        .into_iter()
        .filter_map(|block| declared.add(block).err())
        .collect();
    if errors.is_empty() {
        Ok(declared)
    } else {
        Err(errors)
    }
}

fn merged(primary: Vec<Body>, patches: Vec<Body>) -> Result<Vec<Block>> {
    let mut blocks = top_level_blocks(primary)?;
    top_level_blocks(patches)?
        .into_iter()
        .try_for_each(|patch| overrides::apply(&mut blocks, patch))?;
    Ok(blocks)
}

fn top_level_blocks(files: Vec<Body>) -> Result<Vec<Block>> {
    let mut blocks = Vec::new();
    for file in files {
        let mut reader = Reader::file(file);
        for (kind, labels) in TOP_LEVEL {
            blocks.extend(reader.blocks(kind, labels)?);
        }
        reader.finish()?;
    }
    Ok(blocks)
}

impl Declarations {
    /// How many blocks and local values there are.
    pub fn len(&self) -> usize {
        let named = [
            self.variables.len(),
            self.locals.len(),
            self.outputs.len(),
            self.resources.len(),
            self.ephemerals.len(),
            self.calls.len(),
            self.providers.len(),
            self.checks.len(),
        ];
        named.iter().sum::<usize>() + self.moved.len() + self.removed.len() + self.imports.len()
    }

    fn add(&mut self, block: Block) -> Result<()> {
        check_names(&block)?;
        let header = block.header;
        let name = block.labels.last().cloned().unwrap_or_default();
        match &*block.kind.clone() {
            "variable" => {
                let (variable, what) = (Variable::decode(block)?, "variable declaration");
                insert(&mut self.variables, name, variable, header, what)
            }
            "output" => {
                let (output, what) = (Output::decode(block)?, "output definition");
                insert(&mut self.outputs, name, output, header, what)
            }
            "module" => {
                let (call, what) = (ModuleCall::decode(block)?, "module call");
                insert(&mut self.calls, name, call, header, what)
            }
            "resource" => self.add_resource(Resource::decode(Mode::Managed, block)?),
            "data" => self.add_resource(Resource::decode(Mode::Data, block)?),
            "locals" => self.add_locals(block),
            "provider" => self.add_provider(name, block),
            "terraform" => required_version::check(&block).and_then(|()| self.settings.add(block)),
            "check" => {
                let (check, data) = Check::decode(block)?;
                data.into_iter()
                    .try_for_each(|resource| self.add_resource(resource))?;
                insert(&mut self.checks, name, check, header, "check configuration")
            }
            "moved" => Moved::decode(block).map(|moved| self.moved.push(moved)),
            "removed" => Removed::decode(block).map(|removed| self.removed.push(removed)),
            "import" => Import::decode(block).map(|import| {
                self.imports_by_block
                    .entry(import.block.clone())
                    .or_default()
                    .push(self.imports.len());
                self.imports.push(import);
            }),
            "ephemeral" => {
                let what = format!("ephemeral \"{}\" configuration", block.labels[0]);
                let address = block.labels.join(".").into();
                let resource = Resource::decode_ephemeral(block)?;
                insert(&mut self.ephemerals, address, resource, header, &what)
            }
            _ => Ok(()),
        }
    }

    fn add_resource(&mut self, resource: Resource) -> Result<()> {
        let kind = match resource.name.mode {
            Mode::Data => "data",
            Mode::Managed => "resource",
        };
        let what = format!("{kind} \"{}\" configuration", resource.name.type_name);
        let (name, header) = (resource.name.clone(), resource.header);
        insert(&mut self.resources, name, resource, header, &what)
    }

    fn add_locals(&mut self, block: Block) -> Result<()> {
        if let Some(nested) = block.body.blocks.first() {
            return Err(Diagnostic::error(
                nested.header,
                format!("Unexpected \"{}\" block", nested.kind),
            )
            .detail("A locals block holds only arguments.")
            .hint(format!(
                "Write {} = {{ ... }}, with an equals sign.",
                nested.kind
            )));
        }
        block.body.arguments.into_iter().try_for_each(|local| {
            let (name, span) = (local.name.clone(), local.name_span);
            let what = "local value definition";
            insert(&mut self.locals, name, local, span, what)
        })
    }

    fn add_provider(&mut self, local_name: Name, block: Block) -> Result<()> {
        let header = block.header;
        let mut reader = Reader::block(block);
        let alias = reader
            .argument("alias")
            .map(|alias| literal_text(&alias, "alias"))
            .transpose()?;
        let name = ProviderName { local_name, alias };
        let block = ProviderBlock {
            name: name.clone(),
            header,
            body: reader.rest(),
        };
        let what = "provider configuration";
        insert(&mut self.providers, name, block, header, what)
    }

    /// The full name of a provider, such as `registry.terraform.io/hashicorp/aws`.
    pub fn provider_source(&self, local_name: &str) -> Name {
        let declared = self.settings.provider_sources.get(local_name);
        let source = declared.map_or(local_name, |source| source).to_lowercase();
        match source.matches('/').count() {
            0 if source == "terraform" => "terraform.io/builtin/terraform".into(),
            0 => format!("registry.terraform.io/hashicorp/{source}").into(),
            1 => format!("registry.terraform.io/{source}").into(),
            _ => source.into(),
        }
    }
}

fn insert<K: Ord + std::fmt::Display, V>(
    map: &mut BTreeMap<K, V>,
    name: K,
    value: V,
    span: Span,
    what: &str,
) -> Result<()> {
    if map.contains_key(&name) {
        return Err(Diagnostic::error(span, format!("Duplicate {what}"))
            .detail(format!(
                "{name} is already declared in this module. All the .tf files of a folder are \
                 read as one."
            ))
            .hint("Rename or remove one of the two."));
    }
    map.insert(name, value);
    Ok(())
}

fn check_names(block: &Block) -> Result<()> {
    let Some(label) = block.labels.iter().find(|label| !syntax::is_name(label)) else {
        return Ok(());
    };
    let what = match &*block.kind {
        "module" => "module instance",
        "data" => "data resource",
        other => other,
    };
    Err(
        Diagnostic::error(block.header, format!("Invalid {what} name")).detail(format!(
            "\"{label}\" cannot be a name. Names hold letters, digits, _ and -, and do not start \
             with a digit."
        )),
    )
}
