//! Carries a plan out against the simulated cloud: a second walk, with known values.

use super::proposal::propose;
use super::site::Site;
use super::targets::Targets;
use super::walk::{Pass, Walk};
use super::{Change, PlanMode, PlanRun, data, outputs};
use crate::address::{Address, Mode};
use crate::cloud::{self, Cloud, ObjectId};
use crate::collections::{HashMap, Sort};
use crate::diagnostic::{Diagnostic, Result};
use crate::folder::Folder;
use crate::report::{Action, Step, StepKind};
use crate::state::{Dependencies, Instance, State};
use crate::value::{Seed, Value};
use std::rc::Rc;

pub struct Applier<'a> {
    pub state: State,
    pub cloud: Cloud,
    pub steps: Vec<Step>,
    pub errors: Vec<Diagnostic>,
    changes: HashMap<&'a Address, &'a Change>,
    /// Whether the state was already a simulated one when it was planned.
    is_simulated: bool,
    /// By node.
    dependencies: Vec<Rc<Dependencies>>,
}

/// Destroys first, then creates and updates in dependency order, and last destroys what
/// `create_before_destroy` held back. A refusal stops all that depends on it.
pub fn apply<'a>(planned: &'a PlanRun, files: &dyn Folder, cloud: &Cloud) -> Result<Applier<'a>> {
    let (program, changes) = (&planned.program, &planned.changes.resources);
    let mut state = planned.refreshed.clone();
    state.serial += 1;
    if state.lineage.is_empty() {
        state.lineage = State::simulated_lineage();
    }
    let context = program.context(files).applying(state.serial);
    let current = changes
        .iter()
        .filter(|change| change.deposed.is_none())
        .map(|change| (&change.address, change));
    let mut applier = Applier {
        state,
        cloud: cloud.clone(),
        steps: Vec::new(),
        errors: Vec::new(),
        changes: current.collect(),
        is_simulated: planned.refreshed.is_simulated(),
        dependencies: program.dependencies(),
    };
    changes.iter().for_each(|change| applier.rebind(change));

    let mut doomed: Vec<_> = changes
        .iter()
        .filter(|change| change.action.destroys())
        .filter_map(|change| Some((change, applier.stored(change)?.clone())))
        .collect();
    // Dependencies are listed in full, so whatever depends on an object lists more than it does.
    doomed.order_by_key(|(_, instance)| std::cmp::Reverse(instance.dependencies.count()));
    let (last, first): (Vec<_>, Vec<_>) = doomed.into_iter().partition(|(change, instance)| {
        change.action == Action::CreateThenDelete
            || change.action == Action::Delete
                && instance.create_before_destroy
                && program.options.mode == PlanMode::Normal
    });
    first
        .iter()
        .for_each(|(change, instance)| applier.destroy(change, instance));

    let targets = Targets::new(program)?;
    if program.options.mode == PlanMode::Normal {
        let mut walk = Walk::new(program, &context);
        walk.run(&mut applier, |node| targets.includes_node(node));
        applier.errors = walk.take_errors();
        let outputs = outputs::changes(program, &applier.state, &walk.frames, &targets);
        outputs::store(&outputs, &mut applier.state);
    } else {
        outputs::store(&planned.changes.outputs, &mut applier.state);
    }
    if applier.errors.is_empty() {
        last.iter()
            .for_each(|(change, instance)| applier.destroy(change, instance));
    }
    if program.options.mode == PlanMode::Destroy && targets.is_everything() {
        applier.state.instances.clear();
    }
    Ok(applier)
}

/// The key under which a replaced object waits for its end.
fn deposed_key(state: &State) -> Rc<str> {
    format!("{:08x}", state.serial).into()
}

impl Applier<'_> {
    fn stored(&self, change: &Change) -> Option<&Instance> {
        let (state, address) = (&self.state, &change.address);
        match &change.deposed {
            Some(key) => state.deposed.get(&(address.clone(), key.clone())),
            None => state.instances.get(address),
        }
    }

    fn step(&mut self, address: &Address, kind: StepKind, object: &Value) -> &mut Step {
        let id = object.text("id").map(str::to_owned);
        self.steps.push_mut(Step {
            address: address.to_string(),
            kind,
            id,
            lost_marker: None,
            refusal: None,
        })
    }

    /// What touches only the state.
    fn rebind(&mut self, change: &Change) {
        let kinds = [
            (change.previous_address.is_some(), StepKind::Move),
            (change.importing.is_some(), StepKind::Import),
            (change.action == Action::Forget, StepKind::Forget),
        ];
        for (_, kind) in kinds.into_iter().filter(|(happens, _)| *happens) {
            self.step(&change.address, kind, &change.before);
        }
        if change.action == Action::Forget {
            self.state.instances.remove(&change.address);
        }
    }

    fn destroy(&mut self, change: &Change, instance: &Instance) {
        let address = change.address.clone();
        match (&change.deposed, change.action) {
            (Some(key), _) => self.state.deposed.remove(&(address, key.clone())),
            (None, Action::CreateThenDelete) => self
                .state
                .deposed
                .remove(&(address, deposed_key(&self.state))),
            (None, _) => self.state.instances.remove(&address),
        };
        let lost_marker = ObjectId::of(instance).and_then(|id| self.cloud.remove(&id)?.marker);
        self.step(&change.address, StepKind::Destroy, &instance.value)
            .lost_marker = lost_marker;
    }

    fn seed(&self, site: &Site) -> Seed {
        let (lineage, serial) = (&self.state.lineage, self.state.serial);
        Seed(format!("{lineage} {serial} {}", site.address))
    }

    fn write(&mut self, site: &Site, action: Action) -> Result<Instance> {
        let configured = site.configured()?;
        let stored = self.state.instances.get(&site.address);
        let prior = stored.filter(|_| action == Action::Update).cloned();
        let before = prior.as_ref().map_or(Value::NULL, |it| it.value.clone());
        let schema = site.schema(&[&before, &configured]);
        let (current, simulated) = (prior.as_ref(), self.is_simulated);
        let planned = propose(site, &schema, current, &configured, None, simulated).after;
        let schema = site.schema(&[&planned]);
        let value = cloud::complete(&schema, &planned.unmarked_deep(), &self.seed(site))
            .marked_like(&planned);

        let kind = if prior.is_some() {
            StepKind::Update
        } else {
            StepKind::Create
        };
        let id = prior.as_ref().and_then(ObjectId::of);
        let sent = match &prior {
            Some(prior) if site.walk.program.options.skip_refresh => {
                self.cloud.updated(prior, &value).inspect_err(|_| {
                    // The old SDK stores what it planned even though the update fails.
                    if schema.legacy
                        && let Some(stored) = self.state.instances.get_mut(&site.address)
                    {
                        stored.value = value.clone();
                    }
                })
            }
            _ => Ok(value),
        };
        let (twin, value) = sent
            .and_then(|value| Ok((self.cloud.put(&schema, &value, id.as_ref())?, value)))
            .map_err(|refusal| {
                self.step(&site.address, kind, &before).refusal = Some(refusal.detail.clone());
                Diagnostic::error(site.resource.header, refusal.summary)
                    .detail(format!("{}: {}", site.address, refusal.detail))
            })?;
        self.step(&site.address, kind, &value);
        if action == Action::CreateThenDelete
            && let Some(old) = self.state.instances.remove(&site.address)
        {
            self.state
                .deposed
                .insert((site.address.clone(), deposed_key(&self.state)), old);
        }
        Ok(Instance {
            twin,
            extras: prior.map(|prior| prior.extras).unwrap_or_default(),
            ..site.instance(value)
        })
    }

    fn read(&mut self, site: &Site) -> Result<Instance> {
        let configured = site.configured()?;
        let made_up = || data::made_up(site, &configured);
        let value = data::read(site, &configured, None, &self.cloud)?
            .map_or_else(made_up, |(value, _)| value);
        self.step(&site.address, StepKind::Read, &value);
        Ok(site.instance(value))
    }
}

impl Pass for Applier<'_> {
    fn instance(&mut self, site: &Site) -> Result<Value> {
        let change = self.changes.get(&site.address);
        let action = change.map_or(Action::NoOp, |change| change.action);
        let instance = match (action, self.state.instances.get(&site.address)) {
            (Action::NoOp | Action::Read, Some(unchanged)) => unchanged.clone(),
            _ if site.address.resource.mode == Mode::Data => self.read(site)?,
            (Action::NoOp, None) => return Ok(site.unknown()),
            _ => self.write(site, action)?,
        };
        let (value, create_before_destroy) =
            (instance.value.clone(), site.binding.create_before_destroy);
        let instance = match site.address.resource.mode {
            Mode::Managed => Instance {
                dependencies: self.dependencies[site.node].clone(),
                create_before_destroy,
                ..instance
            },
            Mode::Data => instance,
        };
        self.state.instances.insert(site.address.clone(), instance);
        site.check_conditions(&value).map(|()| value)
    }
}
