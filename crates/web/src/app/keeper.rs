//! Keeps the desk in the browser's storage. The browser's side of it is site/src/drafts.ts.

use crate::app::session::{Cause, Notice, Session};
use crate::bench::{Bench, Destination, Omissions};
use crate::desk::Desk;
use crate::draft::Unreadable;
use leptos::prelude::*;
use planlab_lesson::Sample;
use std::cell::Cell;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    type PlanlabDrafts;

    #[wasm_bindgen(constructor)]
    fn new(lesson: &str) -> PlanlabDrafts;
    #[wasm_bindgen(method)]
    fn found(this: &PlanlabDrafts) -> Vec<String>;
    #[wasm_bindgen(method, js_name = leaveAlone)]
    fn leave_alone(this: &PlanlabDrafts, draft: &str);
    #[wasm_bindgen(method, js_name = wasOpen)]
    fn was_open(this: &PlanlabDrafts, draft: &str) -> bool;
    #[wasm_bindgen(method, getter)]
    fn sample(this: &PlanlabDrafts) -> String;
    #[wasm_bindgen(method, getter)]
    fn cause(this: &PlanlabDrafts) -> String;
    #[wasm_bindgen(method)]
    fn start(this: &PlanlabDrafts, on_due: JsValue);
    #[wasm_bindgen(method)]
    fn changed(this: &PlanlabDrafts);
    #[wasm_bindgen(method)]
    fn shelve(this: &PlanlabDrafts, drafts: Vec<String>);
    #[wasm_bindgen(method)]
    fn save(this: &PlanlabDrafts, draft: Option<String>, sample: &str, cause: &str) -> String;
    #[wasm_bindgen(method, js_name = downloadUnreadable)]
    fn download_unreadable(this: &PlanlabDrafts);
    #[wasm_bindgen(method, js_name = discardUnreadable)]
    fn discard_unreadable(this: &PlanlabDrafts);
}

#[derive(Clone, Copy)]
pub struct Keeper {
    /// What is not being saved, and why. Empty while all is well.
    pub trouble: RwSignal<String>,
    /// Set while storage holds a draft that could not be opened.
    pub unreadable: RwSignal<Option<Unreadable>>,
    /// What the last save left out of the work in hand.
    pub omissions: RwSignal<Omissions>,
    drafts: StoredValue<PlanlabDrafts, LocalStorage>,
}

impl Keeper {
    /// Also gives the desk as it was left, and the notice that was offering work back.
    pub fn open(lesson: &str, samples: &[Arc<Sample>]) -> (Self, Desk, Option<Notice>) {
        let drafts = PlanlabDrafts::new(lesson);
        let (mut open, mut shelf, mut unreadable) = (None, Vec::new(), None);
        for text in drafts.found() {
            match Bench::from_draft(&text, samples) {
                Ok(bench) if drafts.was_open(&text) => open = Some(bench),
                Ok(bench) => shelf.push(bench),
                Err(reason) => {
                    drafts.leave_alone(&text);
                    unreadable = Some(reason);
                }
            }
        }
        let (sample, cause) = (drafts.sample(), drafts.cause());
        let sample = samples.iter().find(|it| it.id == sample);
        let bench = open.unwrap_or_else(|| Bench::new(sample.unwrap_or(&samples[0]).clone()));
        let cause = Cause::ALL.into_iter().find(|it| it.name() == cause);
        let keeper = Self {
            trouble: RwSignal::default(),
            omissions: RwSignal::default(),
            unreadable: RwSignal::new(unreadable),
            drafts: StoredValue::new_local(drafts),
        };
        let desk = Desk::with_shelf(bench, shelf);
        (keeper, desk, cause.map(Notice::SetAside))
    }

    /// Saves a moment after each change, so that a keystroke never waits for it.
    pub fn watch(self, session: Session) {
        let saved_shelf = Cell::new(None);
        let on_due = Closure::<dyn Fn()>::new(move || self.save(session, &saved_shelf));
        self.drafts.get_value().start(on_due.into_js_value());
        Effect::new(move || {
            session.desk.track();
            session.notice.track();
            self.save_soon();
        });
    }

    pub fn save_soon(self) {
        self.drafts.get_value().changed();
    }

    fn save(self, session: Session, saved_shelf: &Cell<Option<u32>>) {
        let (drafts, desk) = (self.drafts.get_value(), session.desk.read_untracked());
        let retained = |bench: &Bench| {
            (bench.is_worth_storing()).then(|| (session.retain)(bench, Destination::Storage))
        };
        let revision = Some(desk.shelf_revision());
        if saved_shelf.replace(revision) != revision {
            let shelf = desk.shelf().iter().filter_map(retained);
            drafts.shelve(shelf.map(|it| it.bench.to_draft()).collect());
        }
        let cause = match *session.notice.read_untracked() {
            Some(Notice::SetAside(cause))
                if desk.shelf().last().is_some_and(Bench::is_worth_storing) =>
            {
                cause.name()
            }
            _ => "",
        };
        let open = retained(&desk.bench).map(|it| (it.bench.to_draft(), it.omissions));
        let (open, omissions) = open.unzip();
        let omissions = omissions.unwrap_or_default();
        if *self.omissions.read_untracked() != omissions {
            self.omissions.set(omissions);
        }
        let mut trouble = drafts.save(open, &desk.bench.sample().id, cause);
        if let Some(path) = desk.bench.withheld_file().filter(|_| trouble.is_empty()) {
            trouble = format!(
                "{path} holds a state or a plan, or outputs. That part is never saved or shared."
            );
        }
        if *self.trouble.read_untracked() != trouble {
            self.trouble.set(trouble);
        }
    }

    pub fn download_unreadable(self) {
        self.drafts.get_value().download_unreadable();
    }

    pub fn discard_unreadable(self) {
        self.drafts.get_value().discard_unreadable();
        self.unreadable.set(None);
    }
}
