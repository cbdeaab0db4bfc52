//! Finds the variables, data sources and files that an expression is made from. A repair asks this
//! about each key, so that it writes no key that rests on a guess.

use super::Start;
use crate::address::{Address, Key, Mode};
use crate::collections::HashSet;
use crate::config::{Config, ModuleId, ROOT};
use crate::dependencies::expressions::{descendants, expressions};
use crate::plan::{Assumed, PlanRun};
use crate::syntax::{Expr, ExprKind, Reference, Target};
use crate::value::{Name, PathStep};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Origins {
    /// Of the root module.
    variables: BTreeSet<Name>,
    pub reads_workspace: bool,
    data_blocks: BTreeSet<String>,
    /// Whether it asks for a path or a file.
    reads_disk: bool,
    /// The strings that are written out on the way.
    literals: HashSet<Name>,
}

impl Origins {
    pub fn of<'a>(
        config: &'a Config,
        start: impl IntoIterator<Item = (ModuleId, &'a Expr)>,
    ) -> Self {
        let (mut origins, mut seen) = (Self::default(), HashSet::default());
        let mut waiting = Vec::from_iter(start);
        while let Some((module, expr)) = waiting.pop() {
            if seen.insert((module, std::ptr::from_ref(expr))) {
                for part in descendants([expr]) {
                    match &part.kind {
                        ExprKind::Literal(value) => {
                            origins.literals.extend(value.as_str().map(Name::from));
                        }
                        ExprKind::Call(call) => {
                            origins.reads_disk |=
                                call.name.contains("file") || call.name.contains("path");
                        }
                        _ => {}
                    }
                }
                for reference in expr.references(&[]).into_iter().flatten() {
                    waiting.extend(origins.follow(config, module, &reference));
                }
            }
        }
        origins
    }

    /// Of all the keys in an address, which come from `count` and `for_each`.
    pub fn of_keys(config: &Config, address: &Address) -> Self {
        let (mut module, mut repetitions) = (ROOT, Vec::new());
        for name in address.module.calls() {
            let Some(&child) = config.modules[module].children.get(name) else {
                break;
            };
            let call = config.call_of(child).map(|(_, call)| call);
            repetitions.extend(call.map(|call| (module, &call.repetition)));
            module = child;
        }
        let resource = config.resource(&address.module, &address.resource);
        repetitions.extend(resource.map(|resource| (module, &resource.repetition)));
        let expressions = repetitions.into_iter();
        Self::of(
            config,
            expressions.filter_map(|(module, it)| Some((module, it.expression()?))),
        )
    }

    /// Notes what a reference names, and gives the expressions behind it.
    fn follow<'a>(
        &mut self,
        config: &'a Config,
        module: ModuleId,
        reference: &Reference,
    ) -> Vec<(ModuleId, &'a Expr)> {
        let declared = &config.modules[module].declared;
        let within = |module, exprs: Vec<&'a Expr>| exprs.into_iter().map(move |it| (module, it));
        let mut found = Vec::new();
        match (&reference.target, config.call_of(module)) {
            (Target::Variable(name), None) => {
                self.variables.insert(name.clone());
                let default = declared
                    .variables
                    .get(name)
                    .and_then(|it| it.default.as_ref());
                found.extend(default.map(|expr| (module, expr)));
            }
            (Target::Variable(name), Some((parent, call))) => {
                let passed = call.arguments.get(name).map(|argument| &argument.value);
                let references = passed.and_then(|expr| expr.references(&[]).ok());
                let mut references = references.into_iter().flatten();
                let is_repeated = references.any(|it| matches!(it.target, Target::Each(_)));
                let repetition = call.repetition.expression().filter(|_| is_repeated);
                found.extend(within(
                    parent,
                    passed.into_iter().chain(repetition).collect(),
                ));
            }
            (Target::Local(name), _) => {
                found.extend(declared.locals.get(name).map(|it| (module, &it.value)));
            }
            (Target::Terraform(_), _) => self.reads_workspace = true,
            (Target::Path(name), _) => self.reads_disk |= &**name == "cwd",
            (Target::Resource(name), _) => {
                if name.mode == Mode::Data {
                    let prefix = config.modules[module].prefix();
                    self.data_blocks.insert(format!("{prefix}{name}"));
                }
                if let Some(resource) = declared.resources.get(name) {
                    let mut exprs = expressions(&resource.body);
                    exprs.extend(resource.repetition.expression());
                    found.extend(within(module, exprs));
                }
            }
            (Target::ModuleCall(name), _) => {
                if let Some(&child) = config.modules[module].children.get(name) {
                    let outputs = &config.modules[child].declared.outputs;
                    let named = reference.rest.iter().find_map(|step| match step {
                        PathStep::Attribute(name) => outputs.get(name),
                        _ => None,
                    });
                    let read = named.map_or_else(|| outputs.values().collect(), |it| vec![it]);
                    found.extend(read.into_iter().map(|output| (child, &output.value)));
                    let repetition = declared.calls[name].repetition.expression();
                    found.extend(repetition.map(|expr| (module, expr)));
                }
            }
            _ => {}
        }
        found
    }

    /// The first of the plan's assumptions that any of `keys` may be made from. A key that is
    /// written out is not made from the data source that fills another attribute of its entry.
    pub fn assumption<'k>(
        &self,
        planned: &PlanRun,
        mut keys: impl Iterator<Item = &'k Key>,
    ) -> Option<AssumedValue> {
        let given = planned.program.inputs.given.iter();
        let mut values = Vec::from_iter(
            given
                .filter(|(name, _)| self.variables.contains(*name))
                .map(|(_, (value, _))| value),
        );
        let mut written = HashSet::from_iter(self.literals.iter().map(|text| &**text));
        while let Some(value) = values.pop() {
            written.extend(value.as_str());
            written.extend(value.fields().into_iter().flatten().map(|(key, _)| &**key));
            values.extend(value.members());
        }
        let are_computed = !keys.all(|key| match key {
            Key::Name(name) => written.contains(&**name),
            Key::Index(_) => false,
            Key::None => true,
        });
        let assumed = |what: &str, remedy| AssumedValue {
            what: what.to_owned(),
            remedy,
        };
        let mut assumptions = planned.changes.assumptions.iter();
        assumptions.find_map(|assumption| match &assumption.assumed {
            Assumed::Workspace if self.reads_workspace => Some(assumed(
                "terraform.workspace, and nothing says which workspace this is",
                "Name the workspace (--workspace).",
            )),
            Assumed::Location if self.reads_disk && are_computed => Some(assumed(
                "the folder that Terraform runs in, which is made up here",
                "Run the planlab command on the folder itself.",
            )),
            Assumed::DataAnswer { block, .. }
                if are_computed && self.data_blocks.contains(block) =>
            {
                Some(assumed(
                    &format!("{block}, whose real answer only Terraform can get"),
                    "Write the entries down in a local or a variable, and use that.",
                ))
            }
            _ => None,
        })
    }

    /// Whether another environment can have another value.
    pub fn reads_inputs(&self) -> bool {
        self.reads_workspace || !self.variables.is_empty()
    }

    /// Whether the state may have been applied with inputs that were not given.
    pub fn may_have_other_inputs(&self, start: &Start) -> bool {
        self.reads_inputs() && !start.has_known_inputs()
    }

    /// The variables that nothing sets here, and that a `TF_VAR_` could set where Terraform runs.
    pub fn defaults(&self, start: &Start) -> Vec<String> {
        let given = &start.planned.program.inputs.given;
        let unset = self.variables.iter().filter(|it| !given.contains_key(*it));
        let unset = unset.filter(|_| self.may_have_other_inputs(start));
        unset.map(|name| format!("var.{name}")).collect()
    }

    /// Such as `var.stage, terraform.workspace`.
    pub fn inputs(&self) -> Vec<String> {
        let variables = self.variables.iter().map(|name| format!("var.{name}"));
        let workspace = self.reads_workspace.then(|| "terraform.workspace".into());
        variables.chain(workspace).collect()
    }
}

/// An assumed value, in words.
pub struct AssumedValue {
    /// It follows "made from".
    pub what: String,
    pub remedy: &'static str,
}
