//! Looks for evidence that the user asked for each change that is not collateral. Where there is
//! none, the result is a [`Doubt`], and the change is unexplained.

use super::evidence::Evidence;
use super::roles::{Dependency, Link};
use crate::collections::{HashMap, HashSet};
use crate::dependencies::TRIGGERS;
use crate::identity::series::Series;
use crate::identity::{Fate, Match};
use crate::objects::{ChangeId, attribute, block, leaves, without_digits};
use crate::plan::{Change, PlanMode, Reason};
use crate::report::{Action, Role, Tier};
use crate::value::Value;
use std::collections::BTreeSet;

/// Why a change cannot be called intended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// It comes from the value of this assumption, by its position in the plan's list.
    Assumed(usize),
    /// A new object may be this one under another address.
    MayHaveMoved,
    /// A `moved` block sends it to an address that the configuration lacks.
    MovedAway,
    /// An instance that stays takes over its values, so another may be the one that was removed.
    MayHaveShifted,
    /// It takes over a sibling's value, and only the configuration could say why.
    MayReadPosition,
    /// Nothing of its block, or of the whole state, is kept, as with the wrong variables or state.
    NothingFits,
    /// The plan gives no reason for destroying it.
    NoReason,
    /// It is imported and at once replaced.
    ImportMismatch,
    /// The object was changed outside Terraform.
    Drift,
    /// The argument is read from this data block, which may have given a new answer.
    DataAnswer { argument: String, block: String },
    /// The two values differ as they do when the cloud fills one in or respells it.
    CloudMayDiffer(String),
    /// No argument that forces the replacement has a known, new value.
    NoEditSeen,
    /// A plan alone does not say which entry of `replace_triggered_by` has changed.
    UnnamedTrigger,
    /// It follows from another change that is unexplained.
    Inherited,
}

/// The changes that are not collateral, and that nothing shows to be meant.
pub fn doubts(
    evidence: &Evidence,
    roles: &[Role],
    links: &[Option<Link>],
    may_read_position: &BTreeSet<ChangeId>,
) -> HashMap<ChangeId, Doubt> {
    let (objects, intent) = (&evidence.objects, Intent::new(evidence));
    let mut doubts = HashMap::default();
    let mut dependants: HashMap<ChangeId, Vec<ChangeId>> = HashMap::default();
    for id in objects.ids() {
        let doubt = match (roles[id], &links[id]) {
            (Role::Intended, _)
                if may_read_position.contains(&id) && objects.action(id).destroys() =>
            {
                Some(Doubt::MayReadPosition)
            }
            (Role::Intended, _) => intent.doubt(id),
            (Role::Consequence, Some(Link::Depends(Dependency { owner, .. }))) => {
                // If the owner is new, any doubt is about the old object that it stands for.
                let old = evidence.incoming.get(owner);
                let owner = old.filter(|_| !objects.exists(*owner)).unwrap_or(owner);
                dependants.entry(*owner).or_default().push(id);
                None
            }
            _ => None,
        };
        doubts.extend(doubt.map(|doubt| (id, doubt)));
    }
    let mut waiting = Vec::from_iter(doubts.keys().copied());
    while let Some(owner) = waiting.pop() {
        for id in dependants.remove(&owner).unwrap_or_default() {
            doubts.insert(id, Doubt::Inherited);
            waiting.push(id);
        }
    }
    doubts
}

struct Intent<'a> {
    evidence: &'a Evidence<'a>,
    /// The blocks that have a new instance, and keep none of their old ones.
    wholly_new: HashSet<String>,
    /// Whether objects are created, and none that exists is asked for.
    is_foreign_state: bool,
    creates_any: bool,
    /// The last members of a count whose values an earlier member takes over.
    maybe_shifted: HashSet<ChangeId>,
}

impl<'a> Intent<'a> {
    fn new(evidence: &'a Evidence<'a>) -> Self {
        let (objects, pairing) = (&evidence.objects, &evidence.pairing);
        let is_kept = |id: ChangeId| {
            objects.exists(id) && (objects.is_wanted(id) || pairing.fates[id].wanted_at().is_some())
        };
        let created = || objects.with_action(Action::Create);
        let mut wholly_new = HashSet::default();
        if objects.ids().any(|id| objects.action(id) == Action::Delete) {
            wholly_new.extend(created().map(|id| block(objects.address(id))));
            wholly_new.retain(|name| !objects.in_block(name).iter().any(|id| is_kept(*id)));
        }
        let maybe_shifted = pairing
            .series
            .iter()
            .flat_map(|it| maybe_shifted(evidence, it));
        let creates_any = created().next().is_some();
        Self {
            creates_any,
            is_foreign_state: creates_any && !objects.ids().any(is_kept),
            maybe_shifted: maybe_shifted.collect(),
            wholly_new,
            evidence,
        }
    }

    /// For a change that is no collateral, and follows from no other.
    fn doubt(&self, id: ChangeId) -> Option<Doubt> {
        let (evidence, objects) = (self.evidence, &self.evidence.objects);
        let change = &objects.changes[id];
        if !objects.is_affected(id)
            || objects.is_replaced_on_request(id)
            || change.deposed.is_some()
            || evidence.changes.mode == PlanMode::Destroy
        {
            return None;
        }
        match (change.action, evidence.fate(id)) {
            (_, Fate::Dropped) => evidence.assumption_behind(id).map(Doubt::Assumed),
            (_, Fate::Unclear | Fate::Wanted(_, Match::Guess)) => Some(Doubt::MayHaveMoved),
            _ if let Some(at) = evidence.assumption_behind(id) => Some(Doubt::Assumed(at)),
            (Action::Delete, _) => self.about_deletion(id),
            (Action::Update, _) => None,
            _ if change.importing.is_some() => Some(Doubt::ImportMismatch),
            _ => self.about_replacement(id),
        }
    }

    fn about_deletion(&self, id: ChangeId) -> Option<Doubt> {
        let change = &self.evidence.objects.changes[id];
        let previous = change.previous_address.as_ref();
        let is_moved_alone = previous.is_some_and(|from| from.key != change.address.key);
        let fits_nothing =
            || self.is_foreign_state || self.wholly_new.contains(&block(&change.address));
        match change.reason {
            None => Some(Doubt::NoReason),
            Some(Reason::NoMoveTarget) => Some(Doubt::MovedAway),
            Some(Reason::KeyNotInForEach | Reason::IndexOutOfRange { .. })
                if is_moved_alone && self.creates_any =>
            {
                Some(Doubt::MovedAway)
            }
            _ if self.maybe_shifted.contains(&id) => Some(Doubt::MayHaveShifted),
            _ => {
                (fits_nothing() && !self.evidence.was_up_to_date(id)).then_some(Doubt::NothingFits)
            }
        }
    }

    /// One argument that was edited is enough, since it alone forces the replacement.
    fn about_replacement(&self, id: ChangeId) -> Option<Doubt> {
        let mut found = Doubt::NoEditSeen;
        for name in self.evidence.deciding_arguments(id) {
            let doubt = self.about_argument(id, name)?;
            if found == Doubt::NoEditSeen {
                found = doubt;
            }
        }
        Some(found)
    }

    fn about_argument(&self, id: ChangeId, name: &str) -> Option<Doubt> {
        let (evidence, change) = (self.evidence, &self.evidence.objects.changes[id]);
        let has_drifted = evidence.drift.get(&change.address).is_some_and(|drift| {
            drift.before.get(name) != drift.after.get(name)
                && drift.before.get(name) == change.after.get(name)
        });
        let paths = evidence.objects.changed_paths(id);
        let key = (change.address.clone(), name.into());
        match evidence.changes.fresh_answers.get(&key) {
            _ if name == TRIGGERS => Some(Doubt::UnnamedTrigger),
            _ if evidence.was_up_to_date(id) => None,
            _ if has_drifted => Some(Doubt::Drift),
            Some(block) => Some(Doubt::DataAnswer {
                argument: name.to_owned(),
                block: block.clone(),
            }),
            None if !paths.iter().any(|path| attribute(path) == name) => Some(Doubt::NoEditSeen),
            None => differ_as_the_cloud_would(change, name)
                .then(|| Doubt::CloudMayDiffer(name.to_owned())),
        }
    }
}

/// Whether an argument's values differ only in case, or one that the cloud may fill in has more
/// members or none.
fn differ_as_the_cloud_would(change: &Change, name: &str) -> bool {
    let (before, after) = (change.before.field(name), change.after.field(name));
    let (schema, block) = (&change.schema, &change.schema.block);
    let is_unmeasured = schema.tier == Tier::Unknown;
    // Only a provider on the old SDK may store another value than the one that is configured.
    if let Some((was, is)) = before.as_str().zip(after.as_str()) {
        return (schema.legacy || is_unmeasured)
            && (was.eq_ignore_ascii_case(is) || is_json_with_less(was, is));
    }
    let members = |value: &Value| -> HashSet<(String, String)> {
        let without_positions =
            |(path, value): (&String, &String)| (without_digits(path), value.clone());
        leaves(value).iter().map(without_positions).collect()
    };
    let (was, is) = (members(&before), members(&after));
    let may_be_filled_in = is_unmeasured
        || block.attributes.get(name).is_some_and(|it| it.computed)
        || block.blocks.get(name).is_some_and(|it| it.computed);
    may_be_filled_in && before.member_count().is_some() && (was.is_empty() || is.is_subset(&was))
}

/// A provider adds its defaults to a JSON document that it reads back.
fn is_json_with_less(was: &str, is: &str) -> bool {
    let members = |text: &str| {
        let json: serde_json::Value = serde_json::from_str(text).ok()?;
        (json.is_array() || json.is_object()).then(|| leaves(&Value::from_json(&json)))
    };
    let both = members(was).zip(members(is));
    both.is_some_and(|(was, is)| is.iter().all(|(path, value)| was.get(path) == Some(value)))
}

/// The members at the end of a shrinking count, if one that stays gets a value of theirs and has no
/// lasting name. That may be a shift which `identity` could not prove.
fn maybe_shifted(evidence: &Evidence, series: &Series) -> Vec<ChangeId> {
    let objects = &evidence.objects;
    let gone = series
        .old
        .get(series.new.len()..)
        .filter(|_| series.numbered);
    let gone = gone.unwrap_or_default();
    let leaves = gone.iter().flat_map(|id| objects.before(*id));
    let values = HashSet::from_iter(leaves.map(|(path, value)| (&**path, Some(value))));
    let takes_over = |&id: &ChangeId| {
        let was_theirs = |path: &&str| values.contains(&(path, objects.after(id).get(path)));
        evidence.fate(id) == Fate::Unsettled
            && objects.kept_label(id, id).is_none()
            && objects.changed_paths(id).iter().any(was_theirs)
    };
    match !values.is_empty() && series.rewritten(objects).iter().any(takes_over) {
        true => gone.to_vec(),
        false => Vec::new(),
    }
}
