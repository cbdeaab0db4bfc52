//! Addresses as people write them in `moved` blocks, flags and state commands. Unlike an `Address`,
//! which is one resource instance, an [`Endpoint`] may name a whole resource or module.

use super::resource::static_traversal;
use crate::address::{Address, Key, Mode, ModulePath, ModuleStep, ResourceName};
use crate::diagnostic::{Diagnostic, Result, Sources, Span};
use crate::syntax::{self, Expr};
use crate::value::{Name, PathStep};
use std::fmt;

/// One step of an endpoint. An endpoint contains another when its segments are a prefix of the
/// other's.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Segment {
    Call(Name),
    Resource(ResourceName),
    Key(Key),
    /// Every instance of a module.
    AnyKey,
}

/// A module call or a resource, or with a final key one instance of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Endpoint(pub Vec<Segment>);

impl Endpoint {
    pub fn decode(expr: &Expr) -> Result<Self> {
        let (root, steps) = static_traversal(expr)?;
        Self::from_steps(root, steps, expr.span)
    }

    /// Reads an address typed outside any file.
    pub fn parse(text: &str) -> Result<Self> {
        let file = Sources::default().add("", text.into());
        syntax::parse_expression(file, text)
            .and_then(|expr| Self::decode(&expr))
            .map_err(|_| {
                Diagnostic::error(None, "Invalid address")
                    .detail(format!(
                        "{text} is not the address of a resource or a module."
                    ))
                    .hint(
                        "Addresses look like aws_instance.web[0]. Quote one that has a name as \
                         its key: 'aws_instance.web[\"alpha\"]'.",
                    )
            })
    }

    pub fn from_steps(root: &Name, steps: Vec<PathStep>, span: Span) -> Result<Self> {
        let invalid = || {
            Diagnostic::error(span, "Invalid address").detail(
                "An address is TYPE.NAME or module.NAME, each with an optional key, and never \
                 goes on to an attribute.",
            )
        };
        let mut steps = std::iter::once(PathStep::Attribute(root.clone()))
            .chain(steps)
            .peekable();
        let resource = |mode, type_name, name| {
            Segment::Resource(ResourceName {
                mode,
                type_name,
                name,
            })
        };
        let mut segments = Vec::new();
        loop {
            let mut name = || match steps.next() {
                Some(PathStep::Attribute(name)) => Ok(name),
                _ => Err(invalid()),
            };
            let first = name()?;
            let segment = match &*first {
                "module" => Segment::Call(name()?),
                "data" => resource(Mode::Data, name()?, name()?),
                "resource" => resource(Mode::Managed, name()?, name()?),
                _ => resource(Mode::Managed, first.clone(), name()?),
            };
            let is_resource = matches!(segment, Segment::Resource(_));
            segments.push(segment);
            let key = steps
                .next_if(|step| !matches!(step, PathStep::Attribute(_)))
                .map(|step| match step {
                    PathStep::Index(index) => Key::Index(index),
                    PathStep::Key(name) | PathStep::Attribute(name) => Key::Name(name),
                });
            match steps.peek() {
                None => {
                    segments.extend(key.map(Segment::Key));
                    return Ok(Self(segments));
                }
                Some(_) if is_resource => return Err(invalid()),
                Some(_) => segments.push(Segment::Key(key.unwrap_or_default())),
            }
        }
    }

    pub fn resource(&self) -> Option<&ResourceName> {
        self.0.iter().find_map(|segment| match segment {
            Segment::Resource(name) => Some(name),
            _ => None,
        })
    }

    pub fn is_instance(&self) -> bool {
        matches!(self.0.last(), Some(Segment::Key(_)))
    }

    /// The endpoint as one instance. If it has no key, it becomes the instance that has none.
    pub fn into_instance(mut self) -> Self {
        if !self.is_instance() {
            self.0.push(Segment::Key(Key::None));
        }
        self
    }

    pub fn join(&self, rest: &[Segment]) -> Self {
        Self([&self.0, rest].concat())
    }

    /// The module instances that it goes through.
    pub fn module(&self) -> ModulePath {
        let step = |pair: &[Segment]| match pair {
            [Segment::Call(call), Segment::Key(key)] => Some(ModuleStep {
                call: call.clone(),
                key: key.clone(),
            }),
            _ => None,
        };
        ModulePath(self.0.chunks(2).map_while(step).collect())
    }

    pub fn address(&self) -> Option<Address> {
        let key = if let Some(Segment::Key(key)) = self.0.last() {
            key.clone()
        } else {
            Key::None
        };
        Some(Address {
            module: self.module(),
            resource: self.resource()?.clone(),
            key,
        })
    }

    pub fn contains(&self, other: &Endpoint) -> bool {
        let covers = |(own, other): (&Segment, &Segment)| own == other || *own == Segment::AnyKey;
        self.0.len() <= other.0.len() && self.0.iter().zip(&other.0).all(covers)
    }

    /// The same blocks, whatever their keys.
    pub fn without_keys(&self) -> Self {
        let is_block = |it: &&Segment| matches!(it, Segment::Call(_) | Segment::Resource(_));
        Self(self.0.iter().filter(is_block).cloned().collect())
    }
}

impl From<&ModulePath> for Endpoint {
    fn from(path: &ModulePath) -> Self {
        let segments =
            |it: &ModuleStep| [Segment::Call(it.call.clone()), Segment::Key(it.key.clone())];
        Self(path.0.iter().flat_map(segments).collect())
    }
}

impl From<&Address> for Endpoint {
    fn from(address: &Address) -> Self {
        let mut endpoint = Self::from(&address.module);
        endpoint.0.extend([
            Segment::Resource(address.resource.clone()),
            Segment::Key(address.key.clone()),
        ]);
        endpoint
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, segment) in self.0.iter().enumerate() {
            let dot = if position == 0 { "" } else { "." };
            match segment {
                Segment::Call(name) => write!(f, "{dot}module.{name}")?,
                Segment::Resource(name) => write!(f, "{dot}{name}")?,
                Segment::Key(key) => write!(f, "{key}")?,
                Segment::AnyKey => {}
            }
        }
        Ok(())
    }
}
