//! Decodes `moved`, `removed` and `import` blocks, which change the object that an address is bound
//! to.

use super::reader::Reader;
use super::{Endpoint, Segment};
use crate::address::{Key, Mode};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::syntax::{Block, Expr, StepKind};
use crate::value::PathStep;

#[derive(Debug)]
pub struct Moved {
    pub header: Span,
    /// Both name instances, or neither does.
    pub from: Endpoint,
    pub to: Endpoint,
}

#[derive(Debug)]
pub struct Removed {
    /// Holds no keys.
    pub from: Endpoint,
    pub destroy: bool,
}

#[derive(Debug)]
pub struct Import {
    pub header: Span,
    /// A traversal, whose keys may be computed.
    pub to: Expr,
    /// The resource block that `to` names, without keys.
    pub block: Endpoint,
    /// The id, or an `identity` object that holds it.
    pub id: Expr,
    pub for_each: Option<Expr>,
}

impl Moved {
    pub fn decode(block: Block) -> Result<Self> {
        let header = block.header;
        let mut reader = Reader::block(block);
        let from = reader.required_written("from")?;
        let to = reader.required_written("to")?;
        reader.finish().map_err(|error| {
            error.hint("A moved block takes only from and to. Write one block for each instance.")
        })?;
        let (mut from, mut to) = (Endpoint::decode(&from)?, Endpoint::decode(&to)?);
        if from.resource().map(|name| name.mode) != to.resource().map(|name| name.mode) {
            return Err(Diagnostic::error(header, "Invalid \"moved\" addresses")
                .detail(format!(
                    "{from} and {to} are different kinds of thing. Both must be resources, or \
                     both modules."
                ))
                .hint("To move a resource into a module, name it there: module.NAME.TYPE.NAME."));
        }
        if from.is_instance() || to.is_instance() {
            (from, to) = (from.into_instance(), to.into_instance());
        }
        Ok(Self { header, from, to })
    }
}

impl Removed {
    pub fn decode(block: Block) -> Result<Self> {
        let mut reader = Reader::block(block);
        let written = reader.required_written("from")?;
        let from = Endpoint::decode(&written)?;
        let is_key = |it: &Segment| matches!(it, Segment::Key(key) if *key != Key::None);
        if let Some(keyed) = from.0.windows(2).find(|pair| is_key(&pair[1])) {
            let kind = if matches!(keyed[0], Segment::Call(_)) {
                "Module"
            } else {
                "Resource"
            };
            return Err(Diagnostic::error(
                written.span,
                format!("{kind} instance keys not allowed"),
            )
            .detail("A removed block applies to a whole block, with all its instances.")
            .hint("To forget one instance, move it to an address of its own, and remove that."));
        }
        if from.resource().is_some_and(|name| name.mode == Mode::Data) {
            return Err(
                Diagnostic::error(written.span, "Data source address not allowed")
                    .detail("A data source manages nothing, so it is enough to delete its block."),
            );
        }
        let mut destroy = true;
        if let Some(lifecycle) = reader.single("lifecycle")? {
            let mut lifecycle = Reader::block(lifecycle);
            destroy = lifecycle.flag("destroy")?.unwrap_or(true);
            lifecycle.finish()?;
        }
        reader.blocks("provisioner", &["type"])?;
        reader.single("connection")?;
        reader.finish().map(|()| Self {
            from: from.without_keys(),
            destroy,
        })
    }
}

impl Import {
    pub fn decode(block: Block) -> Result<Self> {
        let header = block.header;
        let mut reader = Reader::block(block);
        let to = reader.required_written("to")?;
        let id = reader
            .argument("id")
            .or(reader.argument("identity"))
            .ok_or_else(|| {
                Diagnostic::error(header, "Invalid import block")
                    .detail("An import block needs the id of the object to adopt.")
            })?;
        let for_each = reader.argument("for_each");
        reader.argument("provider");
        reader.finish()?;
        let block = Self::endpoint(&to, |_| Ok(PathStep::Index(0)))?.without_keys();
        Ok(Self {
            header,
            to,
            block,
            id,
            for_each,
        })
    }

    /// The expressions in the square brackets of `to`.
    pub fn keys(&self) -> impl Iterator<Item = &Expr> {
        let steps = self.to.as_traversal().into_iter().flat_map(|it| it.1);
        steps.filter_map(|step| match &step.kind {
            StepKind::Index(key) => Some(key),
            _ => None,
        })
    }

    /// The instance that `to` names, given a way to evaluate its keys.
    pub fn endpoint(to: &Expr, mut key: impl FnMut(&Expr) -> Result<PathStep>) -> Result<Endpoint> {
        let invalid = || {
            Diagnostic::error(to.span, "Invalid import address")
                .detail("An object can only be imported to a resource.")
        };
        let (root, steps) = to.as_traversal().ok_or_else(invalid)?;
        let steps = steps.iter().map(|step| match &step.kind {
            StepKind::Attribute(name) => Ok(PathStep::Attribute(name.clone())),
            StepKind::Index(index) => key(index),
            StepKind::Splat(_) => Err(invalid()),
        });
        let endpoint = Endpoint::from_steps(root, steps.collect::<Result<_>>()?, to.span)?;
        endpoint
            .resource()
            .filter(|name| name.mode == Mode::Managed)
            .ok_or_else(invalid)?;
        Ok(endpoint.into_instance())
    }
}
