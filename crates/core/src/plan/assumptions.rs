//! Lists what a finished plan assumed, and follows each assumption to the instances that hang on it.

use super::assumption::{Answer, Assumed, Assumption, Gap, MissingState};
use super::graph::{Item, NodeId};
use super::inputs::names_set_by;
use super::options::Input;
use super::{Change, PlanMode, Program};
use crate::address::Mode;
use crate::cloud::Seed;
use crate::collections::HashMap;
use crate::config::{Module, ROOT};
use crate::diagnostic::Span;
use crate::folder::Folder;
use crate::provider::ReplaceWhen;
use crate::report::{Action, Tier};
use crate::setup::{Setup, StateLocation};
use crate::state::State;
use crate::surroundings::Guess;
use crate::syntax::{Expr, ExprKind};
use crate::value::Name;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

/// Data sources whose answer follows from the credentials alone, so the last one still holds.
const STEADY_ANSWERS: &[&str] = &[
    "aws_caller_identity",
    "aws_canonical_user_id",
    "aws_partition",
    "aws_region",
    "aws_service_principal",
    "azurerm_client_config",
];

/// A node that an assumed value reaches. For a resource it names the argument, or None for what
/// decides its instances.
type Use = (NodeId, Option<Name>);

pub struct Survey<'a> {
    program: &'a Program,
    changes: &'a [Change],
    /// By node, the uses of its value.
    readers: OnceCell<Vec<Vec<Use>>>,
    by_block: OnceCell<HashMap<NodeId, Vec<&'a Change>>>,
}

impl<'a> Survey<'a> {
    pub fn new(program: &'a Program, changes: &'a [Change]) -> Self {
        Self {
            program,
            changes,
            readers: OnceCell::new(),
            by_block: OnceCell::new(),
        }
    }

    /// `answers` has the data blocks that something other than the real source answered.
    pub fn all(
        &self,
        files: &dyn Folder,
        state: &State,
        answers: &BTreeMap<NodeId, Answer>,
    ) -> Vec<Assumption> {
        let Program {
            config, options, ..
        } = self.program;
        let setup = Setup::with_backend(files, config.root().settings.backend.as_ref());
        let gap = match options.mode {
            PlanMode::RefreshOnly => Some(Gap::RefreshOnly),
            _ => (!options.targets.is_empty()).then_some(Gap::Targeted),
        };
        let whole_plan = [
            self.missing_state(state, &setup).map(Assumed::NoState),
            gap.map(Assumed::Partial),
        ];
        let whole_plan = whole_plan.into_iter().flatten();
        let mut found = Vec::from_iter(whole_plan.map(|it| Assumption::new(it, Vec::new())));
        if options.mode != PlanMode::Normal {
            return found;
        }
        found.extend(
            [Guess::Workspace, Guess::Location]
                .map(|it| self.guess(it))
                .into_iter()
                .flatten(),
        );
        if !is_simulated(state) && state.managed().next().is_some() {
            found.extend(self.unused_variable_files(files, &setup));
            found.extend(self.variable_defaults());
        }
        found.extend(
            answers
                .iter()
                .filter_map(|(node, from)| self.answer(*node, *from)),
        );
        found.extend(self.unknown_types());
        found
    }

    fn missing_state(&self, state: &State, setup: &Setup) -> Option<MissingState> {
        if state.serial > 0 || !state.lineage.is_empty() || !state.instances.is_empty() {
            return None;
        }
        let own = self.program.config.surroundings.workspace.as_deref();
        let elsewhere = setup
            .workspaces
            .iter()
            .filter(|name| Some(&***name) != own || own.is_none());
        let elsewhere = elsewhere.filter_map(|name| match setup.state_location(name) {
            StateLocation::File(path) => Some(path),
            StateLocation::Remote(_) => None,
        });
        let states = Vec::from_iter(elsewhere.chain(setup.other_states.iter().cloned()));
        match &setup.backend {
            _ if state.is_from_empty_text => Some(MissingState::Empty),
            Some(kind) => Some(MissingState::Remote(kind.clone())),
            None => (!states.is_empty()).then_some(MissingState::NotChosen(states)),
        }
    }

    fn guess(&self, guess: Guess) -> Option<Assumption> {
        let guesses = self.program.config.surroundings.guesses.borrow();
        let spans = guesses.iter().filter(|(it, _)| *it == guess);
        let spans = Vec::from_iter(spans.map(|(_, span)| *span));
        let assumed = match guess {
            Guess::Workspace => Assumed::Workspace,
            Guess::Location => Assumed::Location,
        };
        let first = *spans.first()?;
        self.follow(assumed, self.uses_at(&spans), first)
    }

    /// With none of them given, the plan is probably not the one that the user runs.
    fn unused_variable_files(&self, files: &dyn Folder, setup: &Setup) -> Option<Assumption> {
        let Program {
            config,
            graph,
            options,
            ..
        } = self.program;
        if options.inputs.iter().any(|it| matches!(it, Input::File(_))) {
            return None;
        }
        let is_set_by_flag = |wanted: &Name| {
            let sets_it =
                |it: &Input| matches!(it, Input::Variable { name, .. } if **name == **wanted);
            options.inputs.iter().any(sets_it)
        };
        let (mut paths, mut names) = (Vec::new(), BTreeSet::new());
        for path in &setup.variable_files {
            let mut set = names_set_by(files, path);
            set.retain(|name| config.root().variables.contains_key(name) && !is_set_by_flag(name));
            paths.extend((!set.is_empty()).then(|| path.clone()));
            names.extend(set);
        }
        let span = config.root().variables[names.first()?].header;
        let nodes = names
            .into_iter()
            .filter_map(|name| graph.find(ROOT, Item::Validation(name)));
        let uses = nodes.map(|node| (node, None)).collect();
        self.follow(Assumed::NoVariableFile(paths), uses, span)
    }

    /// Where the environment was not given, a default that disagrees with the state may have been
    /// overridden there. `TF_VAR_` nearly always holds a string or a number.
    fn variable_defaults(&self) -> Vec<Assumption> {
        let Program {
            config,
            graph,
            inputs,
            options,
        } = self.program;
        let variables = config.root().variables.iter();
        let open = variables.filter(|(name, variable)| {
            let is_scalar = |it: &Expr| matches!(it.kind, ExprKind::Literal(_));
            !options.is_environment_known
                && !inputs.given.contains_key(*name)
                && variable.default.as_ref().is_some_and(is_scalar)
        });
        let assumption = open.filter_map(|(name, variable)| {
            let node = graph.find(ROOT, Item::Validation(name.clone()))?;
            let assumed = Assumed::VariableDefault(name.clone());
            let mut found = self.follow(assumed, vec![(node, None)], variable.header)?;
            found.addresses.clone_from(&found.decided);
            (!found.decided.is_empty()).then_some(found)
        });
        assumption.collect()
    }

    fn answer(&self, node: NodeId, from: Answer) -> Option<Assumption> {
        let Program { config, graph, .. } = self.program;
        let (block, name) = (graph.name(config, node), graph.nodes[node].resource_name()?);
        let header = config.modules[graph.nodes[node].module].declared.resources[name].header;
        let mut found = self.follow(
            Assumed::DataAnswer { block, from },
            vec![(node, None)],
            header,
        )?;
        if from == Answer::State {
            // The last answer is the one that was applied, so no change comes from it.
            found.decided.clear();
            found.could_destroy &= !STEADY_ANSWERS.contains(&&*name.type_name);
        }
        Some(found)
    }

    fn unknown_types(&self) -> Vec<Assumption> {
        let mut by_type: BTreeMap<&Name, Assumption> = BTreeMap::new();
        for change in self.changes.iter().filter(|change| {
            change.schema.tier == Tier::Unknown && change.address.resource.mode == Mode::Managed
        }) {
            let name = &change.schema.type_name;
            let found = by_type.entry(name).or_insert_with(|| Assumption {
                could_destroy: false,
                span: change.declared,
                ..Assumption::new(Assumed::UnknownType(name.clone()), Vec::new())
            });
            found.could_destroy |= change.action == Action::Update;
            found.addresses.push(change.address.clone());
        }
        by_type.into_values().collect()
    }

    /// None if the value reaches no instance.
    fn follow(&self, assumed: Assumed, start: Vec<Use>, span: Span) -> Option<Assumption> {
        let mut reached: BTreeMap<NodeId, BTreeSet<Option<Name>>> = BTreeMap::new();
        let mut waiting = start;
        while let Some((node, argument)) = waiting.pop() {
            let arguments = reached.entry(node).or_default();
            if arguments.is_empty() {
                waiting.extend(self.readers()[node].iter().cloned());
            }
            arguments.insert(argument);
        }
        let mut found = Assumption {
            could_destroy: false,
            span: Some(span),
            ..Assumption::new(assumed, Vec::new())
        };
        for (node, arguments) in &reached {
            for change in self.by_block().get(node).into_iter().flatten() {
                found.addresses.push(change.address.clone());
                if change.before.is_null() {
                    continue;
                }
                found.could_destroy |= arguments.iter().any(|it| could_replace(change, it));
                if arguments.iter().any(|it| decides(change, it)) {
                    found.decided.push(change.address.clone());
                }
            }
        }
        found.addresses.dedup();
        (!found.addresses.is_empty()).then_some(found)
    }

    fn readers(&self) -> &[Vec<Use>] {
        self.readers.get_or_init(|| {
            let graph = &self.program.graph;
            let mut readers = vec![Vec::new(); graph.nodes.len()];
            for (id, node) in graph.nodes.iter().enumerate() {
                for read in node.reads.iter().filter(|read| !read.is_condition) {
                    readers[read.node].push((id, read.argument.clone()));
                }
                let source = match &node.item {
                    Item::Validation(name) => graph.find(node.module, Item::Variable(name.clone())),
                    // The instances of a module decide those of all that is in it.
                    Item::Expansion => {
                        let parent = self.program.config.modules[node.module].parent;
                        parent.and_then(|parent| graph.find(parent, Item::Expansion))
                    }
                    _ => graph.find(node.module, Item::Expansion),
                };
                source
                    .into_iter()
                    .for_each(|it| readers[it].push((id, None)));
            }
            readers
        })
    }

    fn by_block(&self) -> &HashMap<NodeId, Vec<&'a Change>> {
        self.by_block.get_or_init(|| {
            let mut blocks: HashMap<_, Vec<_>> = HashMap::default();
            for change in self.changes {
                if change.address.resource.mode == Mode::Managed
                    && let Some(node) = self.program.node_of(&change.address)
                {
                    blocks.entry(node).or_default().push(change);
                }
            }
            blocks
        })
    }

    /// The nodes whose expressions hold any of the spans.
    fn uses_at(&self, spans: &[Span]) -> Vec<Use> {
        let Program { config, graph, .. } = self.program;
        let holds = |outer: Span| {
            let is_inside =
                |it: &Span| it.file == outer.file && (outer.start..outer.end).contains(&it.start);
            spans.iter().any(is_inside)
        };
        let mut uses = Vec::new();
        for (id, node) in graph.nodes.iter().enumerate() {
            let Module { declared, .. } = &config.modules[node.module];
            let call = config.call_of(node.module).map(|(_, call)| call);
            let value = match &node.item {
                Item::Expansion => call.and_then(|call| call.repetition.expression()),
                Item::Variable(name) => {
                    call.and_then(|call| Some(&call.arguments.get(name)?.value))
                }
                Item::Local(name) => Some(&declared.locals[name].value),
                Item::Output(name) => Some(&declared.outputs[name].value),
                Item::Resource(name) => {
                    let resource = &declared.resources[name];
                    let arguments = resource
                        .body
                        .arguments
                        .iter()
                        .map(|it| (&it.name, it.value.span));
                    let blocks = resource.body.blocks.iter();
                    let blocks = blocks.map(|it| (it.labels.first().unwrap_or(&it.kind), it.span));
                    let parts = arguments.chain(blocks).filter(|(_, span)| holds(*span));
                    uses.extend(parts.map(|(name, _)| (id, Some(name.clone()))));
                    resource.repetition.expression()
                }
                _ => None,
            };
            uses.extend(value.filter(|it| holds(it.span)).map(|_| (id, None)));
        }
        uses
    }
}

/// Whether planlab's own apply began this state.
fn is_simulated(state: &State) -> bool {
    *state.lineage == Seed("state".into()).uuid("lineage")
}

/// Whether another value for the argument might destroy the object.
fn could_replace(change: &Change, argument: &Option<Name>) -> bool {
    let schema = &change.schema;
    let attribute = argument
        .as_ref()
        .and_then(|it| schema.block.attributes.get(it));
    schema.tier == Tier::Unknown
        || !attribute.is_some_and(|it| {
            it.nested.is_none()
                && it.as_blocks.is_none()
                && matches!(it.replace.when, ReplaceWhen::Never)
        })
}

/// Whether the planned action comes from the argument.
fn decides(change: &Change, argument: &Option<Name>) -> bool {
    let Some(name) = argument else {
        return change.action == Action::Delete;
    };
    let mut forcing = change
        .replace_paths
        .iter()
        .filter_map(|path| path.0.first()?.name());
    match change.action {
        Action::Update => change.before.get(name) != change.after.get(name),
        action => action.is_replace() && forcing.any(|it| it == name),
    }
}
