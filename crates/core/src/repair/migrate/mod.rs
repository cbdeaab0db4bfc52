//! From `count` to `for_each`, in the reader's own code.

mod attempt;
mod choose;
mod code;
mod flaw;
mod group;
mod held;
mod keys;
mod layout;
mod matching;
mod moves;
mod notes;
mod restyle;
mod rewrite;

pub use restyle::restyle;

use super::{Outcome, Start, Subject};
use crate::cloud::Cloud;
use crate::collections::HashSet;
use crate::config::{Config, Endpoint, ROOT, Repetition, Segment};
use crate::diagnostic::{Diagnostic, Result};
use crate::render;
use crate::report::{Message, Repair};
use crate::state::State;
use crate::syntax::Target;
use crate::value::{Name, Value};
use attempt::Attempt;
use choose::Chooser;
use code::{Code, Instances, obstacle};
use group::Group;
use keys::Keys;
use matching::{Traits, add_traits};

/// All that is settled before any text is written.
pub struct Job<'a> {
    subject: Subject<'a>,
    start: &'a Start,
    folder: &'a str,
    code: &'a Code,
    instances: &'a Instances<'a>,
    group: &'a Group<'a>,
    keys: &'a Keys,
    secrets: &'a HashSet<Name>,
    /// Whether this is a child module whose list comes in through a variable.
    is_callers_list: bool,
}

/// What the code alone does not settle. Where the default disturbs objects, the others are planned.
#[derive(Clone, Copy, Default)]
pub struct Style {
    /// Whether a second list of the same length is edited along with the counted one.
    pairs_lists: Option<bool>,
    /// Whether `web[1]` means the list's second entry, and not the object that is there now.
    reads_indexes_from_list: bool,
    /// Whether a new entry takes the number of a removed one.
    reuses_numbers: bool,
}

pub fn migrate(subject: Subject, address: &str) -> Outcome<Repair> {
    let start = subject.start()?;
    let block = Endpoint::parse(address).map_err(|error| vec![error.unplaced()])?;
    let (attempt, notes) = best_attempt(subject, &start, &block.without_keys(), false)?;
    Ok(Repair {
        before: start.summary(),
        after: Some(render::summary(&attempt.planned.changes)),
        files: attempt.files,
        moved_blocks: attempt.moved_blocks,
        commands: Vec::new(),
        notes,
    })
}

/// `whole` takes in every block that counts the same list.
fn best_attempt(
    subject: Subject,
    start: &Start,
    block: &Endpoint,
    whole: bool,
) -> Outcome<(Attempt, Vec<Message>)> {
    let (folder, target) =
        locate(&start.planned.program.config, block).map_err(|error| vec![error.unplaced()])?;
    let mut code = Code::default();
    let read = code.read(subject.files, folder);
    let placed = |error: Diagnostic| vec![code.sources.message(&error)];
    read.map_err(placed)?;
    let instances = Instances::of(folder, &start.planned, subject.files);
    let group = Group::around(&target, &code, &instances, whole).map_err(placed)?;
    let (state, cloud) = (&State::default(), &Cloud::default());
    let first_plan = Subject {
        state,
        cloud,
        ..subject
    }
    .plan()
    .ok();
    let from_nothing = first_plan
        .as_ref()
        .map(|planned| Instances::of(folder, planned, subject.files));
    let secrets = secrets(start, &group);
    let chooser = Chooser {
        code: &code,
        group: &group,
        instances: &instances,
        from_nothing: from_nothing.as_ref(),
        secrets: &secrets,
    };
    let keys = chooser.choose().map_err(placed)?;
    let reads_variable = code
        .reads([&keys.source])
        .iter()
        .any(|target| matches!(target, Target::Variable(_)));
    let job = Job {
        is_callers_list: !folder.is_empty() && reads_variable,
        code: &code,
        instances: &instances,
        group: &group,
        keys: &keys,
        secrets: &secrets,
        subject,
        start,
        folder,
    };
    let attempt = job.best_attempt()?;
    let notes = job.notes(&attempt);
    Ok((attempt, notes))
}

impl Job<'_> {
    fn best_attempt(&self) -> Outcome<Attempt> {
        type Variation = (fn(&Attempt) -> bool, fn(&mut Style));
        let variations: [Variation; 4] = [
            (
                |best| best.rewrite.has_doubtful_list,
                |style| style.pairs_lists = Some(false),
            ),
            (
                |best| best.rewrite.has_doubtful_list,
                |style| style.pairs_lists = Some(true),
            ),
            (
                |best| best.rewrite.has_constant_index,
                |style| style.reads_indexes_from_list = true,
            ),
            (|_| false, |style| style.reuses_numbers = true),
        ];
        let mut style = Style::default();
        let mut best = self.attempt(style);
        for (matters, vary) in variations {
            let to_beat = best.as_ref().ok().map(Attempt::disturbance);
            if best.as_ref().is_ok_and(|best| !matters(best)) || to_beat == Some((0, 0, 0)) {
                continue;
            }
            let mut varied = style;
            vary(&mut varied);
            if let Ok(attempt) = self.attempt(varied)
                && to_beat.is_none_or(|least| attempt.disturbance() < least)
            {
                (style, best) = (varied, Ok(attempt));
            }
        }
        best
    }

    /// Whether an expression that reads these is made from the counted list, or from the group.
    fn is_derived(&self, reads: &HashSet<Target>) -> bool {
        let source = self.code.reads([&self.keys.source]);
        (!source.is_empty() && reads.is_superset(&source))
            || reads
                .iter()
                .any(|target| self.group.position(target).is_some())
    }

    /// Whether a value may stand in code as a literal.
    fn can_write(&self, value: &Value) -> bool {
        let is_plain = value.as_number().is_some()
            || value
                .as_str()
                .is_some_and(|text| !self.secrets.contains(text));
        is_plain && !value.is_sensitive()
    }

    fn has_no_state(&self) -> bool {
        self.subject.state.instances.is_empty()
    }
}

/// The folder that holds a block, and its name there. For a resource without `count`, that is
/// the nearest module call around it that has one, since the plan's row is what people point at.
fn locate<'a>(config: &'a Config, block: &Endpoint) -> Result<(&'a str, Target)> {
    if config.block(block).is_none() {
        return Err(Diagnostic::error(None, "No such block")
            .detail(format!("The configuration has no {block}."))
            .suggest(
                &block.to_string(),
                counted_blocks(config).iter().map(Endpoint::to_string),
            ));
    }
    let (mut module, mut steps) = (&config.modules[ROOT], Vec::new());
    for segment in &block.0 {
        let folder = module.folder.as_str();
        match segment {
            Segment::Call(name) => {
                steps.push((
                    folder,
                    Target::ModuleCall(name.clone()),
                    &module.declared.calls[name].repetition,
                ));
                module = &config.modules[module.children[name]];
            }
            Segment::Resource(name) => steps.push((
                folder,
                Target::Resource(name.clone()),
                &module.declared.resources[name].repetition,
            )),
            Segment::Key(_) | Segment::AnyKey => {}
        }
    }
    let Some((folder, target, _)) = steps
        .into_iter()
        .rfind(|(.., repetition)| matches!(repetition, Repetition::Count(_)))
    else {
        return Err(obstacle(
            None,
            format!("{block} has no count, so there is nothing to migrate."),
        ));
    };
    if folder.starts_with(".terraform/") {
        let detail = format!(
            "{block} is in a module that terraform init downloaded, and would download again."
        );
        return Err(obstacle(None, detail).hint("Migrate the module at its source."));
    }
    Ok((folder, target))
}

/// Every resource block and module call with `count`, without keys.
fn counted_blocks(config: &Config) -> Vec<Endpoint> {
    let mut blocks = Vec::new();
    for module in &config.modules {
        let resources = module
            .declared
            .resources
            .values()
            .map(|block| (Segment::Resource(block.name.clone()), &block.repetition));
        let calls = module
            .declared
            .calls
            .values()
            .map(|call| (Segment::Call(call.name.clone()), &call.repetition));
        let counted = resources
            .chain(calls)
            .filter(|(_, repetition)| matches!(repetition, Repetition::Count(_)));
        blocks.extend(counted.map(|(segment, _)| module.endpoint().join(&[segment])));
    }
    blocks
}

/// The strings that the group's objects hold in sensitive attributes and nowhere in the open.
fn secrets(start: &Start, group: &Group) -> HashSet<Name> {
    let stored = start
        .planned
        .previous_run
        .managed()
        .map(|(address, instance)| (address, &instance.value));
    let planned = start
        .planned
        .changes
        .resources
        .iter()
        .map(|change| (&change.address, &change.after));
    let (mut hidden, mut open) = (HashSet::default(), HashSet::default());
    for (_, object) in stored
        .chain(planned)
        .filter(|(address, _)| group.seat(address).is_some())
    {
        let mut traits = Traits::new();
        add_traits(&mut traits, String::new(), object, false);
        for value in traits.values() {
            let set = if value.is_sensitive() {
                &mut hidden
            } else {
                &mut open
            };
            set.extend(value.as_str().map(Name::from));
        }
    }
    &hidden - &open
}
