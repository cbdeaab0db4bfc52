//! Plans any type of the provider data from what was measured about it.

use super::{
    AttributeSchema, BlockSchema, NestedSchema, Nesting, OnUpdate, Planned, Provider, Replace,
    ReplaceWhen, Request, rules, zero,
};
use crate::value::{Data, Path, PathStep, Type, Value};

pub struct Measured;

impl Provider for Measured {
    fn plan(&self, request: &Request) -> Planned {
        let Request { schema, prior, .. } = request;
        let configured = rules::derived_arguments(request);
        let mut planner = Planner {
            request,
            replace_paths: Vec::new(),
            doubts: Vec::new(),
        };
        let mut value = planner.block(&schema.block, prior, &configured, &Place::default());
        if !prior.is_null() && value != **prior {
            value = forget_computed(&schema.block, &value, &configured, &|name| {
                value.get(name) != prior.get(name)
            });
        }
        let mut planned = Planned {
            value,
            replace_paths: planner.replace_paths,
            doubts: planner.doubts,
        };
        rules::adjust(request, &mut planned);
        planned
    }
}

struct Planner<'a> {
    request: &'a Request<'a>,
    replace_paths: Vec<Path>,
    doubts: Vec<Path>,
}

/// Where a member stands in the object.
#[derive(Clone, Default)]
struct Place {
    /// Stops at the outermost set.
    path: Path,
    /// Names alone, joined by dots, as the facts and rules write them.
    dotted: String,
    in_set: bool,
}

impl Place {
    fn member(&self, name: &str) -> Place {
        let dot = if self.dotted.is_empty() { "" } else { "." };
        Place {
            dotted: format!("{}{dot}{name}", self.dotted),
            ..self.step(PathStep::Attribute(name.into()))
        }
    }

    fn step(&self, step: PathStep) -> Place {
        Place {
            path: if self.in_set {
                self.path.clone()
            } else {
                self.path.join(step)
            },
            ..self.clone()
        }
    }

    /// The path that dotted names stand for, taking its keys from this place where they meet.
    fn blamed(&self, dotted: &str) -> Path {
        let mut own = self.path.0.iter().peekable();
        let mut path = Vec::new();
        for name in dotted.split('.') {
            if !path.is_empty() {
                path.extend(
                    own.next_if(|step| !matches!(step, PathStep::Attribute(_)))
                        .cloned(),
                );
            }
            if own.next().is_none() && matches!(path.last(), Some(PathStep::Attribute(_))) {
                path.push(PathStep::Index(0));
            }
            path.push(PathStep::Attribute(name.into()));
        }
        Path(path)
    }
}

impl Planner<'_> {
    fn legacy(&self) -> bool {
        self.request.schema.legacy
    }

    fn block(
        &mut self,
        schema: &BlockSchema,
        prior: &Value,
        configured: &Value,
        place: &Place,
    ) -> Value {
        if configured.fields().is_none() {
            return configured.clone();
        }
        let mut fields = std::collections::BTreeMap::new();
        for (name, attribute) in &schema.attributes {
            let place = place.member(name);
            let planned =
                self.attribute(attribute, prior.get(name), &configured.field(name), &place);
            // What the provider computes for a new block is not a change that anyone asked for.
            if prior.get(name).is_some() || !configured.field(name).is_null() {
                self.judge(&attribute.replace, &prior.field(name), &planned, &place);
            }
            fields.insert(name.clone(), planned);
        }
        for (name, nested) in &schema.blocks {
            fields.insert(
                name.clone(),
                self.blocks(
                    nested,
                    prior.get(name),
                    &configured.field(name),
                    &place.member(name),
                ),
            );
        }
        Value::object(fields)
    }

    fn attribute(
        &mut self,
        schema: &AttributeSchema,
        prior: Option<&Value>,
        configured: &Value,
        place: &Place,
    ) -> Value {
        let null = Value::null(schema.ty.clone());
        let wanted = match (&schema.default, prior) {
            _ if schema.write_only => return null,
            _ if !configured.is_null() => configured,
            (Some(_), Some(prior)) if schema.computed && self.legacy() => prior,
            (Some(default), _) => default,
            (None, Some(prior)) if schema.computed => prior,
            (None, None) if schema.unknown_on_create => return Value::unknown(schema.ty.clone()),
            (None, _) => &null,
        };
        if let Some(nested) = schema.nested.as_ref().filter(|_| !configured.is_null()) {
            return self.blocks(nested, prior, configured, place);
        }
        match prior {
            Some(prior) if self.same(prior, wanted, place) => prior.clone(),
            _ if !self.legacy() => wanted.clone(),
            _ if wanted.members().any(|member| !member.is_known()) => {
                Value::unknown(schema.ty.clone())
            }
            _ if let Some(text) = rules::normalised(self.request, &place.dotted, wanted) => text,
            Some(_) if wanted.is_null() && !schema.ty.is_primitive() => zero(&schema.ty),
            None if wanted.is_null() && place.in_set => blank_in_set(&schema.ty),
            None if wanted.is_empty() && matches!(schema.ty, Type::Map(_)) && !schema.computed => {
                null
            }
            _ => settle_objects(prior, wanted),
        }
    }

    fn same(&self, prior: &Value, wanted: &Value, place: &Place) -> bool {
        prior == wanted
            || rules::equivalent(self.request, &place.dotted, prior, wanted)
            || self.legacy() && same_to_old_sdk(prior, wanted)
    }

    fn blocks(
        &mut self,
        schema: &NestedSchema,
        prior: Option<&Value>,
        configured: &Value,
        place: &Place,
    ) -> Value {
        let nothing = schema.collect(Vec::new());
        if configured.is_empty() {
            match prior {
                Some(prior)
                    if prior.is_empty()
                        || schema.computed
                        || rules::cloud_fills(self.request, &place.dotted, schema, prior) =>
                {
                    return prior.clone();
                }
                None if schema.computed => return Value::unknown(schema.ty()),
                _ => {}
            }
        }
        let prior = prior.filter(|prior| !prior.is_null()).unwrap_or(&nothing);
        let planned = match schema.nesting {
            Nesting::Set => self.set(schema, prior, configured, place),
            _ => schema.map(configured, |step, block| match step {
                Some(step) => self.block(
                    &schema.block,
                    prior.member(&step).unwrap_or(&Value::NULL),
                    block,
                    &place.step(step),
                ),
                None => self.block(&schema.block, prior, block, place),
            }),
        };
        let count = |blocks: &Value| {
            blocks
                .items()
                .map_or(usize::from(!blocks.is_null()), <[Value]>::len)
        };
        if !planned.is_known() || count(prior) != count(&planned) {
            self.judge(&schema.replace, prior, &planned, place);
        }
        planned
    }

    /// A set's members have no position, so one that changed is a new one.
    fn set(
        &mut self,
        schema: &NestedSchema,
        prior: &Value,
        configured: &Value,
        place: &Place,
    ) -> Value {
        let inside = Place {
            in_set: true,
            ..place.clone()
        };
        let mut unclaimed: Vec<&Value> = prior.items().unwrap_or_default().iter().collect();
        let planned = configured.map_members(|_, block| {
            let mut trial = Planner {
                request: self.request,
                replace_paths: Vec::new(),
                doubts: Vec::new(),
            };
            match unclaimed
                .iter()
                .position(|old| trial.block(&schema.block, old, block, &inside) == **old)
            {
                Some(position) => unclaimed.remove(position).clone(),
                None => self.block(&schema.block, &Value::NULL, block, &inside),
            }
        });
        if !unclaimed.is_empty()
            && !self.legacy()
            && matches!(schema.replace.when, ReplaceWhen::Always)
        {
            self.replace_paths.push(place.path.clone());
        }
        planned
    }

    /// Notes whether the change of one member replaces the object.
    fn judge(&mut self, replace: &Replace, old: &Value, new: &Value, place: &Place) {
        if self.request.prior.is_null()
            || old == new
            || old.is_null() && (new.is_null() || self.legacy() && new.is_empty())
        {
            return;
        }
        let replaces = match &replace.when {
            _ if let Some(rule) =
                rules::condition(&self.request.schema.type_name, &place.dotted) =>
            {
                (rule.replaces)(self.request, old, new)
            }
            ReplaceWhen::Always => true,
            ReplaceWhen::Never => false,
            ReplaceWhen::Sometimes(moves) => {
                self.doubts.push(place.path.clone());
                let emptied = |value: &Value| {
                    value.is_null() || value.is_empty() && value.as_bool().is_none()
                };
                let measured = match (old.data(), new.data()) {
                    (_, Data::Unknown(_)) => moves.unknown,
                    _ if emptied(old) => moves.set,
                    _ if emptied(new) => moves.unset,
                    (Data::Bool(true), _) => moves.down,
                    (Data::Number(old), Data::Number(new)) if new < old => moves.down,
                    (Data::List(old), Data::List(new)) | (Data::Set(old), Data::Set(new))
                        if new.len() < old.len() =>
                    {
                        moves.down.or(moves.unset)
                    }
                    _ => moves.up.or(moves.set),
                };
                measured.unwrap_or(false)
            }
            ReplaceWhen::Unmeasured => {
                self.doubts.push(place.path.clone());
                false
            }
        };
        if replaces && (replace.blamed.is_empty() || place.in_set) {
            self.replace_paths.push(place.path.clone());
        } else if replaces {
            self.replace_paths
                .extend(replace.blamed.iter().map(|dotted| place.blamed(dotted)));
        }
    }
}

/// The old SDK sees no change where only null and empty differ. It does see a `false` or a `0`
/// arrive where there was null.
fn same_to_old_sdk(prior: &Value, wanted: &Value) -> bool {
    match (prior.data(), wanted.data()) {
        (Data::Null(_), Data::Bool(_) | Data::Number(_)) => false,
        _ => alike(prior, wanted),
    }
}

fn alike(a: &Value, b: &Value) -> bool {
    match (a.data(), b.data()) {
        (Data::Object(a), Data::Object(b)) => a.values().zip(b.values()).all(|(a, b)| alike(a, b)),
        (Data::List(a), Data::List(b)) => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| alike(a, b))
        }
        (Data::Set(a), Data::Set(b)) if a.first().is_some_and(|first| first.fields().is_some()) => {
            a.len() == b.len() && b.iter().all(|b| a.iter().any(|a| alike(a, b)))
        }
        _ => a == b || a.is_empty() && b.is_empty(),
    }
}

/// In an attribute that is a set of objects, members that did not change keep their stored form.
fn settle_objects(prior: Option<&Value>, wanted: &Value) -> Value {
    let Data::Set(_) = wanted.data() else {
        return wanted.clone();
    };
    let stored = prior.and_then(Value::items).unwrap_or_default();
    wanted.map_members(|_, member| {
        match member
            .fields()
            .and_then(|_| stored.iter().find(|old| alike(old, member)))
        {
            Some(old) => old.clone(),
            None => member.map_members(|_, field| {
                if field.is_null() {
                    blank_in_set(&field.ty())
                } else {
                    field.clone()
                }
            }),
        }
    })
}

/// Inside a set, the old SDK cannot tell that a string or a list was left out.
fn blank_in_set(ty: &Type) -> Value {
    match ty {
        Type::String | Type::List(_) | Type::Set(_) => zero(ty),
        _ => Value::null(ty.clone()),
    }
}

/// An update in place leaves some computed attributes to be known after apply.
fn forget_computed(
    schema: &BlockSchema,
    planned: &Value,
    configured: &Value,
    changed: &dyn Fn(&str) -> bool,
) -> Value {
    planned.map_members(|step, member| {
        let name = step.name().map_or("", |name| name);
        let set = configured.field(name);
        if let Some(nested) = schema
            .blocks
            .get(name)
            .filter(|nested| nested.nesting == Nesting::List)
        {
            return member.map_members(|step, block| match set.member(&step) {
                Some(set) => forget_computed(&nested.block, block, set, changed),
                None => block.clone(),
            });
        }
        let left_to_provider = |attribute: &&AttributeSchema| {
            attribute.computed && attribute.default.is_none() && set.is_null()
        };
        match schema
            .attributes
            .get(name)
            .filter(left_to_provider)
            .map(|attribute| (&attribute.on_update, &attribute.ty))
        {
            Some((OnUpdate::Unknown, ty)) => Value::unknown(ty.clone()),
            // The old SDK drops such a change when there was nothing before.
            Some((OnUpdate::UnknownAfter(causes), ty))
                if !member.is_empty() && causes.iter().any(|cause| changed(cause)) =>
            {
                Value::unknown(ty.clone())
            }
            _ => member.clone(),
        }
    })
}
