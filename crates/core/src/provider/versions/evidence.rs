//! Tells which release of a provider wrote an object. A state lists every attribute that the
//! provider had, the null ones too, so the names alone are evidence.

use crate::provider::{BlockSchema, Nesting, Release, Schema};
use crate::value::Type;
use serde_json::Value as Json;
use std::collections::BTreeSet;
use std::rc::Rc;

/// How far some objects are from the schemas of a release. The fields compare in order, so the
/// first counts most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mismatch {
    /// Members that only an earlier release has. A provider removes them only with a major version.
    pub retired: usize,
    /// Members that the release lacks, and a `schema_version` that is not its own.
    pub foreign: usize,
    /// Members of the release that the objects lack. Any minor version may have added them.
    pub lacking: usize,
}

/// Whether the JSON has the attribute names of the type, at every depth, and no others.
pub fn fits_exactly(json: &Json, ty: &Type) -> bool {
    match (json, ty) {
        (Json::Object(fields), Type::Object(types)) => {
            fields.len() == types.len()
                && fields
                    .iter()
                    .all(|(name, field)| types.get(name).is_some_and(|ty| fits_exactly(field, ty)))
        }
        (Json::Array(items), Type::List(element) | Type::Set(element)) => {
            items.iter().all(|item| fits_exactly(item, element))
        }
        _ => true,
    }
}

/// The mismatch of each measured release of a type's provider, newest first. `schemas` holds the
/// type's schema in each release that has the type.
pub fn mismatches(schemas: &[Rc<Schema>], object: &Json, version: u64) -> Vec<(Release, Mismatch)> {
    let compared: Vec<_> = schemas
        .iter()
        .map(|schema| (schema, Differences::between(Some(&schema.block), object)))
        .collect();
    let mismatch = |release: Release| {
        let is_earlier =
            |other: &Schema| other.release.is_some_and(|it| it.version < release.version);
        let earlier = || compared.iter().filter(|(other, _)| is_earlier(other));
        let Some((schema, own)) = compared.iter().find(|(it, _)| it.release == Some(release))
        else {
            return Mismatch {
                retired: earlier().count().min(1),
                foreign: Differences::between(None, object).foreign.len(),
                lacking: 0,
            };
        };
        let was_known = |path: &&String| earlier().any(|(_, other)| !other.foreign.contains(*path));
        Mismatch {
            retired: own.foreign.iter().filter(was_known).count(),
            foreign: own.foreign.len() + usize::from(schema.version != version),
            lacking: own.lacking.len(),
        }
    };
    let type_name = schemas.first().map_or("", |schema| &schema.type_name);
    Release::all_of(type_name)
        .map(|release| (release, mismatch(release)))
        .collect()
}

/// The dotted names on which a schema and an object disagree.
#[derive(Default)]
struct Differences {
    foreign: BTreeSet<String>,
    lacking: BTreeSet<String>,
}

impl Differences {
    fn between(schema: Option<&BlockSchema>, object: &Json) -> Self {
        let mut found = Self::default();
        found.add(schema, object, "");
        found
    }

    /// Without a schema, every name is foreign.
    fn add(&mut self, schema: Option<&BlockSchema>, object: &Json, prefix: &str) {
        for (name, field) in object.as_object().into_iter().flatten() {
            let path = format!("{prefix}.{name}");
            let known = schema.filter(|schema| schema.has(name));
            let inner = known.and_then(|schema| schema.inner(name));
            if known.is_none() || inner.is_some() {
                for object in objects_in(field, inner.map_or(Nesting::List, |it| it.nesting)) {
                    self.add(inner.map(|nested| &nested.block), object, &path);
                }
            }
            if known.is_none() {
                self.foreign.insert(path);
            }
        }
        let names = schema.into_iter().flat_map(BlockSchema::names);
        let lacking = names.filter(|name| object.get(&***name).is_none());
        self.lacking
            .extend(lacking.map(|name| format!("{prefix}.{name}")));
    }
}

/// The objects in the value of a nested block.
pub fn objects_in(json: &Json, nesting: Nesting) -> Vec<&Json> {
    let mut found: Vec<&Json> = match (nesting, json) {
        (Nesting::Single, _) => vec![json],
        (Nesting::Map, Json::Object(fields)) => fields.values().collect(),
        (_, Json::Array(items)) => items.iter().collect(),
        _ => Vec::new(),
    };
    found.retain(|json| json.is_object());
    found
}
