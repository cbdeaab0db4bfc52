//! The signals that the workbench draws from, and the actions that change them.

use crate::app::keeper::Keeper;
use crate::app::links::open_links;
use crate::app::planner;
use crate::bench::{Bench, Destination, Retained};
use crate::desk::Desk;
use crate::outlook::Outlook;
use crate::protocol::{Change, Failure, Request, Scene, Staged};
use crate::wording::nothing_to_apply;
use futures::FutureExt;
use futures::lock::Mutex;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use planlab_core::Place;
use planlab_lesson::{Sample, View};
use serde::de::DeserializeOwned;
use std::sync::Arc;

/// A sample has at most a `count` and a `for_each` variant.
const VARIANTS: usize = 2;
/// Work on what is not shown lets the plan be painted first.
const HIDDEN_WAIT_MILLISECONDS: u32 = 60;

/// Cuts a bench down to what may be saved or shared.
pub type Retain = fn(&Bench, Destination) -> Retained;

/// The part of the page that a narrow screen shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pane {
    Text,
    Editor,
    Plan,
}

/// A line under the toolbar about what just happened.
#[derive(Clone, PartialEq, Eq)]
pub enum Notice {
    SetAside(Cause),
    Said(&'static str),
    /// A file or a folder was deleted.
    Deleted(String),
    /// Apply left out this variant, which is out of sight and has an error.
    NotApplied(usize),
    Failed(Failure),
}

/// Why work was set aside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Reset,
    Link,
    Other,
}

impl Cause {
    pub const ALL: [Self; 3] = [Self::Reset, Self::Link, Self::Other];

    /// As it is stored.
    pub fn name(self) -> &'static str {
        match self {
            Self::Reset => "reset",
            Self::Link => "link",
            Self::Other => "other",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Session {
    /// The first is where the reader starts.
    pub samples: StoredValue<Vec<Arc<Sample>>>,
    pub desk: RwSignal<Desk>,
    pub generation: Memo<u32>,
    pub scenes: [Memo<Option<Scene>>; VARIANTS],
    pub outlooks: [RwSignal<Outlook>; VARIANTS],
    pub view: RwSignal<View>,
    pub pane: RwSignal<Pane>,
    pub notice: RwSignal<Option<Notice>>,
    /// A place that the editor should put the cursor at.
    pub wanted_place: RwSignal<Option<Place>>,
    pub keeper: Keeper,
    pub retain: Retain,
    /// Held while the world is being changed, so each action starts where the last one ended.
    turn: StoredValue<Arc<Mutex<()>>>,
}

pub fn use_session() -> Session {
    expect_context()
}

impl Session {
    /// Starts from the drafts that are stored under the name `lesson`.
    pub fn new(lesson: &str, samples: Vec<Arc<Sample>>, retain: Retain) -> Self {
        let (keeper, desk, notice) = Keeper::open(lesson, &samples);
        let view = RwSignal::new(desk.bench.sample().open_view);
        let desk = RwSignal::new(desk);
        let session = Self {
            view,
            keeper,
            retain,
            samples: StoredValue::new(samples),
            desk,
            generation: Memo::new(move |_| desk.read().generation()),
            scenes: std::array::from_fn(|it| Memo::new(move |_| desk.read().bench.scene(it))),
            outlooks: std::array::from_fn(|_| RwSignal::default()),
            pane: RwSignal::new(Pane::Text),
            notice: RwSignal::new(notice),
            wanted_place: RwSignal::new(None),
            turn: StoredValue::new(Arc::default()),
        };
        keeper.watch(session);
        open_links(session);
        session.keep_staged();
        (0..VARIANTS).for_each(|variant| session.keep_planned(variant));
        session
    }

    pub async fn ask<T: DeserializeOwned>(self, request: Request) -> Result<T, Failure> {
        planner::ask(request).await
    }

    /// Something about the bench, which notifies only when it changes.
    pub fn select<T>(self, read: impl Fn(&Bench) -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| read(&self.desk.read().bench))
    }

    pub fn change_bench(self, change: impl FnOnce(&mut Bench)) {
        change(&mut self.desk.write().bench);
    }

    /// Whether the outlook answers the text as it stands now.
    pub fn is_current(self, variant: usize) -> bool {
        let outlook = self.outlooks[variant].read();
        outlook.generation == Some(self.generation.get())
            && outlook.scene == *self.scenes[variant].read()
    }

    pub fn sample(self, id: &str) -> Option<Arc<Sample>> {
        let samples = self.samples.read_value();
        samples.iter().find(|sample| sample.id == id).cloned()
    }

    pub fn load(self, sample: Arc<Sample>) {
        self.view.set(sample.open_view);
        self.rearrange(|desk| desk.load(sample));
    }

    /// Changes the desk, and says so if that set work aside.
    pub fn rearrange(self, change: impl FnOnce(&mut Desk) -> bool) {
        let set_aside = change(&mut self.desk.write());
        self.notice
            .set(set_aside.then_some(Notice::SetAside(Cause::Other)));
    }

    pub fn reset(self) {
        let set_aside = self.desk.write().reset();
        self.notice
            .set(set_aside.then_some(Notice::SetAside(Cause::Reset)));
    }

    pub fn reveal(self, variant: usize, place: Place) {
        self.change_bench(|bench| bench.open(bench.document(variant, &place.file)));
        self.pane.set(Pane::Editor);
        self.wanted_place.set(Some(place));
    }

    /// Applies every variant, shown or not, so that the toggle still compares like with like.
    pub async fn apply(self) {
        let position = self.position();
        let turn = self.turn.get_value();
        let _held = turn.lock().await;
        let shown = self.desk.read_untracked().bench.shown_variants();
        let scenes = self.scenes.map(|scene| scene.get_untracked());
        // A second press must not apply the plan that follows the first, which nobody has seen.
        let is_seen = |variant: &usize| {
            let outlook = self.outlooks[*variant].read_untracked();
            let [planned, present] = [&outlook.scene, &scenes[*variant]]
                .map(|scene| scene.as_ref().map(|it| (&it.world, &it.flags)));
            planned == present
        };
        if self.position() != position || !shown.iter().all(is_seen) {
            return;
        }
        let (mut changes, mut left_out) = (Vec::new(), None);
        for (variant, scene) in scenes.into_iter().enumerate() {
            let is_preview = self.desk.read_untracked().bench.is_preview(variant);
            let Some(scene) = scene.filter(|_| !is_preview) else {
                continue;
            };
            match self.ask(Request::Apply(scene)).await {
                Ok(change) => changes.push((variant, change)),
                Err(failure) if shown.contains(&variant) => {
                    return self.notice.set(Some(Notice::Failed(failure)));
                }
                Err(_) => left_out = Some(variant),
            }
        }
        if self.record(position, "You applied".to_owned(), &changes) {
            self.pane.set(Pane::Plan);
            if let Some(variant) = left_out {
                self.notice.set(Some(Notice::NotApplied(variant)));
            }
        } else if let Some(variant) = left_out {
            self.notice.set(Some(Notice::NotApplied(variant)));
        } else if self.position() == position {
            let sentence = nothing_to_apply(self.desk.read_untracked().bench.flags());
            self.notice.set(Some(Notice::Said(sentence)));
        }
    }

    /// Does something in one variant's world. If that changes it, the timeline gains a moment.
    pub async fn act(
        self,
        variant: usize,
        label: String,
        request: impl FnOnce(Scene) -> Request,
    ) -> Result<Change, Failure> {
        let turn = self.turn.get_value();
        let _held = turn.lock().await;
        let position = self.position();
        let scene = self.scenes[variant].get_untracked().ok_or_else(|| {
            Failure::Trouble("The sample is still being set up. Try again in a moment.".to_owned())
        })?;
        let change: Change = self.ask(request(scene)).await?;
        if change.world.is_some() && self.desk.read_untracked().bench.is_preview(variant) {
            let sentence =
                "Nothing was changed: this side is only a preview. Do it on the count side.";
            return Err(Failure::Trouble(sentence.to_owned()));
        }
        self.record(position, label, &[(variant, change.clone())]);
        Ok(change)
    }

    fn position(self) -> (u32, usize) {
        let desk = self.desk.read_untracked();
        (desk.generation(), desk.bench.now())
    }

    /// Records changes that make a difference, unless the reader has gone elsewhere meanwhile.
    fn record(self, position: (u32, usize), label: String, changes: &[(usize, Change)]) -> bool {
        let matters = |(variant, change): &(usize, Change)| {
            let desk = self.desk.read_untracked();
            desk.bench.is_changed_by(*variant, change)
        };
        let records = self.position() == position && changes.iter().any(matters);
        if records {
            self.rearrange(|desk| desk.record(label, changes));
        }
        records
    }

    /// Sets up each sample that comes onto the bench. After a failure, any edit tries again.
    fn keep_staged(self) {
        let unstaged = move || {
            let desk = self.desk.read();
            (!desk.bench.is_staged()).then(|| (desk.generation(), desk.bench.sample().clone()))
        };
        follow(unstaged, move |(generation, sample)| async move {
            let mut staged: Vec<Staged> = Vec::new();
            for variant in &sample.variants {
                match self.ask(Request::Stage(variant.clone())).await {
                    Ok(one) => staged.push(one),
                    Err(failure) => {
                        for outlook in self.outlooks {
                            outlook
                                .write()
                                .receive(generation, None, Err(failure.clone()));
                        }
                        return;
                    }
                }
            }
            if self.generation.get_untracked() == generation {
                self.change_bench(|bench| bench.set_stage(&staged));
            }
        });
    }

    /// Has the worker list the objects of a world that came as text. If it cannot, the plan says why.
    async fn list_world(self, variant: usize) {
        let unlisted = |desk: &Desk| {
            let world = desk.bench.side(variant)?.world.as_ref()?;
            (!world.is_listed()).then(|| world.saved.clone())
        };
        if let Some(saved) = self.desk.with_untracked(unlisted)
            && let Ok(listed) = self.ask(Request::ListWorld(saved)).await
        {
            self.change_bench(|bench| bench.list_world(&listed));
        }
    }

    fn keep_planned(self, variant: usize) {
        let wanted = move || Some(self.generation.get()).zip(self.scenes[variant].get());
        follow(wanted, move |(generation, scene)| async move {
            if !self
                .desk
                .read_untracked()
                .bench
                .shown_variants()
                .contains(&variant)
            {
                TimeoutFuture::new(HIDDEN_WAIT_MILLISECONDS).await;
            }
            let answer = self.ask(Request::Plan(scene.clone())).await;
            // The repairs for a refusal are found among the objects.
            if answer.is_err() {
                self.list_world(variant).await;
            }
            if self.generation.get_untracked() == generation {
                let mut outlook = self.outlooks[variant].write();
                outlook.receive(generation, Some(scene), answer);
            }
        });
        // Otherwise the objects can wait until the plan is on the screen.
        let planned_world = Memo::new(move |_| {
            let outlook = self.outlooks[variant].read();
            Some((outlook.generation, outlook.scene.as_ref()?.world.clone()))
        });
        follow(
            move || planned_world.get(),
            move |_| async move {
                TimeoutFuture::new(HIDDEN_WAIT_MILLISECONDS).await;
                self.list_world(variant).await;
            },
        );
    }
}

/// Runs `work` on each value of `source`, one at a time. While it runs, only the newest waits.
pub fn follow<T, Work>(
    source: impl Fn() -> Option<T> + 'static,
    work: impl Fn(T) -> Work + Copy + 'static,
) where
    T: Send + Sync + 'static,
    Work: Future<Output = ()>,
{
    let waiting = ArcStoredValue::new(None);
    let is_running = ArcStoredValue::new(false);
    Effect::new(move || {
        waiting.set_value(source());
        if is_running.get_value() {
            return;
        }
        is_running.set_value(true);
        let (waiting, is_running) = (waiting.clone(), is_running.clone());
        let mut task = Box::pin(async move {
            while let Some(value) = waiting.try_update_value(Option::take).flatten() {
                work(value).await;
            }
            is_running.set_value(false);
        });
        // Its request leaves now, so that the worker has it while the page is redrawn.
        if untrack(|| task.as_mut().now_or_never()).is_none() {
            spawn_local(task);
        }
    });
}
