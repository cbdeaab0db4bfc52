//! What the page and the worker say to each other, as postcard. A request carries all that it needs,
//! so a worker can be ended at any moment and nothing is lost.

use crate::advice::Question;
use crate::inputs::Inputs;
use planlab_core::{CloudEdit, Mark, Message, Object, Reached, Row, Step, Summary, Verdict};
use planlab_lesson::{Files, Ids, Variant};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Each is answered with a `Result<T, Failure>`, for the `T` that its comment names.
#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// [`Staged`]
    Stage(Variant),
    /// [`Planned`]
    Plan(Scene),
    /// What the question's comment names.
    Advise(Question),
    /// `Option<Comparison>`
    Compare { scene: Scene, address: String },
    /// [`Change`]
    Apply(Scene),
    /// [`Change`]
    Run { scene: Scene, line: String },
    /// [`Change`]
    EditCloud { scene: Scene, edit: CloudEdit },
    /// `Setup`
    ReadSetup(Scene),
    /// [`Snapshot`], from the text of a state file.
    ReadState(String),
    /// [`Snapshot`], for a world that came from a draft or a state file.
    ListWorld(Arc<SavedWorld>),
    /// `String`: the fragment of a link, for a draft.
    WriteLink(String),
    /// `String`: the draft in the fragment of a link.
    ReadLink(String),
    /// [`Rewritten`]
    Rewrite(Scene),
    /// `()`, once the planner has been through a large made-up plan.
    Rehearse,
    /// `Option<AttributeCard>`
    Attribute {
        resource_type: String,
        attribute: String,
    },
}

impl Request {
    /// These have a worker to themselves.
    pub fn leads_to_the_plan(&self) -> bool {
        matches!(
            self,
            Self::ReadLink(_)
                | Self::Stage(_)
                | Self::ReadSetup(_)
                | Self::ReadState(_)
                | Self::Plan(_)
        )
    }
}

pub fn encode<T: Serialize>(message: &T) -> Vec<u8> {
    postcard::to_allocvec(message).expect("messages are plain data")
}

pub fn decode<T: DeserializeOwned>(message: &[u8]) -> T {
    postcard::from_bytes(message).expect("the page and the worker are of the same build")
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Failure {
    /// The planner found mistakes in what it was given.
    Refused(Vec<Message>),
    /// The planner gave no answer. The sentence says why.
    Trouble(String),
}

impl From<Vec<Message>> for Failure {
    fn from(messages: Vec<Message>) -> Self {
        Self::Refused(messages)
    }
}

/// A state and a cloud, as the text of their files.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedWorld {
    /// Empty if the reader's files came with no state. No verdict is then sure.
    pub state: String,
    /// Empty for an imported state, from which nothing has drifted.
    pub cloud: String,
}

/// A world, with its objects listed for the State and Cloud tabs.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub saved: Arc<SavedWorld>,
    /// The only form of the state file that may be shown.
    pub masked_state: String,
    pub state_objects: Vec<Object>,
    pub cloud_objects: Vec<Object>,
}

impl Snapshot {
    /// A world whose objects the worker has yet to list.
    pub fn unlisted(saved: SavedWorld) -> Self {
        Self {
            saved: Arc::new(saved),
            masked_state: String::new(),
            state_objects: Vec::new(),
            cloud_objects: Vec::new(),
        }
    }

    pub fn without_state() -> Arc<Self> {
        Arc::new(Self::unlisted(SavedWorld::default()))
    }

    pub fn is_listed(&self) -> bool {
        !self.masked_state.is_empty()
    }
}

/// Everything that a plan depends on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    pub files: Files,
    /// The files that were last applied, which tell what the edit was.
    pub applied: Files,
    pub world: Arc<SavedWorld>,
    pub flags: Vec<String>,
    pub inputs: Inputs,
    /// The states that the reader brought, other than the one in `world`.
    pub other_states: StateFiles,
}

/// Texts by path. They are kept apart from the files, so that none is saved, shared or downloaded.
pub type StateFiles = BTreeMap<String, Arc<str>>;

/// What the planner asked of the files, for one plan.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reads {
    pub files: BTreeSet<String>,
    /// The folders that it listed, with no slash at the end.
    pub folders: BTreeSet<String>,
}

/// A configuration, its edit and its world, had they been written with `for_each`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Rewritten {
    pub applied: Files,
    pub edited: Files,
    /// The files that differ from the reader's.
    pub paths: Vec<String>,
    pub world: Arc<Snapshot>,
    /// Why some blocks keep `count`.
    pub obstacles: Vec<Message>,
}

/// A variant after its set-up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Staged {
    /// The steps before the last, oldest first.
    pub earlier: Vec<StagedStep>,
    pub last: StagedStep,
    pub ids: Ids,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StagedStep {
    pub label: String,
    pub world: Arc<Snapshot>,
    pub applied: Files,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Planned {
    pub summary: Summary,
    pub text: String,
    pub rows: Vec<Row>,
    /// Warnings and notes.
    pub messages: Vec<Message>,
    pub verdict: Verdict,
    /// One for each row.
    pub marks: Vec<Mark>,
    pub reach: Vec<Reached>,
    #[serde(default)]
    pub reads: Reads,
}

/// What came of an apply, a console line or an edit in the cloud.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub output: String,
    /// The world afterwards, if it may differ.
    pub world: Option<Arc<Snapshot>>,
    /// What an apply did.
    pub steps: Option<Vec<Step>>,
    pub messages: Vec<Message>,
    /// The files that are the baseline from now on.
    pub applied: Option<Files>,
}
