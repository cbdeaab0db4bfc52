//! Takes in what the reader brings. The browser's side of it is site/src/uploads.ts.

use crate::app::session::{Pane, Session};
use crate::bench::Bench;
use crate::file_names::name_of;
use crate::inputs::Inputs;
use crate::protocol::{Failure, Request, Snapshot};
use crate::upload::{Named, Sorted, Upload, about, for_download};
use futures::lock::Mutex;
use leptos::prelude::*;
use leptos::task::spawn_local;
use planlab_core::{Message, Setup};
use std::mem;
use std::sync::Arc;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Uint8Array;

#[wasm_bindgen]
extern "C" {
    type PlanlabUploads;

    #[wasm_bindgen(constructor)]
    fn new(on_files: JsValue, on_text: JsValue, on_refusal: JsValue) -> PlanlabUploads;
    #[wasm_bindgen(method)]
    fn pick(this: &PlanlabUploads, folder: bool);
    #[wasm_bindgen(static_method_of = PlanlabUploads)]
    fn download(name: &str, paths: Vec<String>, contents: Vec<Uint8Array>);
}

/// What came of the last upload.
#[derive(Clone, Default)]
pub struct Receipt {
    pub taken: Option<String>,
    pub left_out: Vec<String>,
    pub failures: Vec<Failure>,
}

#[derive(Clone, Copy)]
pub struct Intake {
    pub receipt: RwSignal<Receipt>,
    /// An upload that waits to be told which of its folders Terraform runs in, and then those
    /// that came after it.
    pub waiting: RwSignal<Vec<Upload>>,
    /// A project, and the state of the one that it took the place of.
    pub last_state: RwSignal<Option<(u32, Named)>>,
    pub plan: RwSignal<Option<Named>>,
    session: Session,
    turn: StoredValue<Arc<Mutex<()>>>,
    uploads: StoredValue<Option<PlanlabUploads>, LocalStorage>,
}

impl Intake {
    pub fn new(session: Session) -> Self {
        let intake = Self {
            receipt: RwSignal::default(),
            waiting: RwSignal::default(),
            last_state: RwSignal::new(None),
            turn: StoredValue::new(Arc::default()),
            plan: RwSignal::new(None),
            session,
            uploads: StoredValue::new_local(None),
        };
        let on_files = move |paths: Vec<String>, contents: Vec<Uint8Array>| {
            let contents = contents.iter().map(Uint8Array::to_vec);
            intake.in_turn(intake.receive(Upload::new(paths.into_iter().zip(contents))));
        };
        let on_refusal = move |detail: String| {
            let message = Message::error("Nothing was read", detail);
            intake.report(Receipt {
                failures: vec![vec![message].into()],
                ..Receipt::default()
            });
        };
        intake.uploads.set_value(Some(PlanlabUploads::new(
            Closure::<dyn Fn(Vec<String>, Vec<Uint8Array>)>::new(on_files).into_js_value(),
            Closure::<dyn Fn(String)>::new(move |text: String| intake.paste(text)).into_js_value(),
            Closure::<dyn Fn(String)>::new(on_refusal).into_js_value(),
        )));
        intake
    }

    pub fn pick(self, folder: bool) {
        if let Some(uploads) = &*self.uploads.read_value() {
            uploads.pick(folder);
        }
    }

    pub fn paste(self, text: String) {
        self.in_turn(async move {
            let upload = self.session.desk.with_untracked(|desk| {
                let bench = &desk.bench;
                let is_state = |name: &str| {
                    bench
                        .origin()
                        .is_some_and(|it| it.states.contains_key(name))
                };
                Upload::pasted(&text, |name| {
                    bench.files().contains_key(name) || is_state(name)
                })
            });
            self.receive(upload).await;
        });
    }

    /// Each upload starts where the last one ended, so that two quick pastes get two names.
    fn in_turn(self, work: impl Future<Output = ()> + 'static) {
        let turn = self.turn.get_value();
        spawn_local(async move {
            let _held = turn.lock().await;
            work.await;
        });
    }

    async fn receive(self, upload: Upload) {
        if !self.waiting.read_untracked().is_empty() && !upload.is_project() {
            return self.waiting.write().push(upload);
        }
        let upload = self
            .session
            .desk
            .with_untracked(|desk| match desk.bench.is_work() {
                true => upload.beside(desk.bench.files()),
                false => upload,
            });
        if let [root] = &upload.roots()[..] {
            self.waiting.set(Vec::new());
            self.open(upload, root).await;
        } else {
            self.receipt.set(Receipt::default());
            self.waiting.set(vec![upload]);
            self.session.pane.set(Pane::Text);
        }
    }

    pub fn choose_root(self, root: String) {
        let mut uploads = mem::take(&mut *self.waiting.write()).into_iter();
        self.in_turn(async move {
            if let Some(project) = uploads.next() {
                self.open(project, &root).await;
            }
            for upload in uploads {
                self.receive(upload).await;
            }
        });
    }

    async fn open(self, upload: Upload, root: &str) {
        let sorted = upload.sort(root);
        let mut receipt = Receipt {
            left_out: sorted.left_out.clone(),
            failures: vec![sorted.refusals.clone().into()],
            taken: None,
        };
        if !sorted.is_empty()
            && let Err(failure) = self.put_on_the_bench(&sorted, &mut receipt).await
        {
            receipt.failures.push(failure);
        }
        if sorted.plan.is_some() || receipt.taken.is_some() {
            self.plan.set(sorted.plan);
            let asks = self
                .session
                .desk
                .with_untracked(|desk| desk.bench.needs_a_choice_of_state());
            self.session
                .pane
                .set(if asks { Pane::Text } else { Pane::Plan });
        }
        self.report(receipt);
    }

    /// On a phone, whatever went wrong is brought into sight.
    fn report(self, mut receipt: Receipt) {
        receipt
            .failures
            .retain(|failure| *failure != Failure::Refused(Vec::new()));
        if !receipt.failures.is_empty() {
            self.session.pane.set(Pane::Text);
        }
        self.receipt.set(receipt);
    }

    async fn put_on_the_bench(self, sorted: &Sorted, receipt: &mut Receipt) -> Result<(), Failure> {
        let session = self.session;
        let scene = session
            .desk
            .with_untracked(|desk| sorted.scene_for_setup(&desk.bench));
        // The files are taken in even if the planner is down. The reader then chooses the state.
        let setup: Setup = session
            .ask(Request::ReadSetup(scene))
            .await
            .unwrap_or_default();
        let mut evident = None;
        if let Some(name) = sorted.evident_state(&setup) {
            match self.read_state(&name, &sorted.states[&name]).await {
                Ok(world) => evident = Some((name, world)),
                Err(failure) if sorted.files.is_empty() => return Err(failure),
                Err(failure) => receipt.failures.push(failure),
            }
        }
        session.rearrange(|desk| {
            let next = sorted.bench_after(&desk.bench, setup, evident);
            if next.project() != desk.bench.project() {
                let left = desk.bench.origin().and_then(|origin| {
                    let name = origin.state.clone()?;
                    let text = origin.states.get(&name)?.clone();
                    Some((next.project(), Named { name, text }))
                });
                self.last_state.set(left);
            }
            desk.take_in(next)
        });
        receipt.taken = Some(sorted.contents());
        Ok(())
    }

    async fn read_state(self, name: &str, text: &str) -> Result<Arc<Snapshot>, Failure> {
        match self.session.ask(Request::ReadState(text.to_owned())).await {
            Err(Failure::Refused(messages)) => Err(about(name, messages).into()),
            answer => answer,
        }
    }

    /// Plans the same files against another of the states that were brought, or against none.
    pub fn choose_state(self, name: Option<String>) {
        self.in_turn(self.use_state(name));
    }

    /// Goes over to the workspace's own state, as `terraform workspace select` does.
    pub fn choose_workspace(self, workspace: String) {
        self.in_turn(async move {
            let states = self.session.desk.with_untracked(|desk| {
                let origin = desk.bench.origin()?;
                Some((origin.state.clone(), origin.state_for(&workspace)))
            });
            if let Some((_, wanted)) = states.filter(|(present, wanted)| present != wanted) {
                self.use_state(wanted).await;
            }
            let choose = |inputs: &mut Inputs| inputs.workspace = Some(workspace);
            self.session
                .change_bench(|bench| bench.change_inputs(choose));
        });
    }

    async fn use_state(self, name: Option<String>) {
        let (generation, text) = self.session.desk.with_untracked(|desk| {
            let states = desk.bench.origin().map(|origin| &origin.states);
            let text = states
                .zip(name.as_ref())
                .and_then(|(states, name)| states.get(name));
            (desk.generation(), text.cloned().unwrap_or_default())
        });
        let mut receipt = Receipt::default();
        match self
            .read_state(name.as_deref().unwrap_or_default(), &text)
            .await
        {
            Ok(_) if self.session.generation.get_untracked() != generation => {}
            Ok(world) => self
                .session
                .rearrange(|desk| desk.use_state(name.as_deref(), world)),
            Err(failure) => receipt.failures.push(failure),
        }
        self.report(receipt);
    }

    /// Brings in the state of the project before this one, since the reader says that it fits.
    pub fn use_last_state(self) {
        if let Some((_, state)) = self.last_state.write().take() {
            let file = (
                name_of(&state.name).to_owned(),
                state.text.as_bytes().to_vec(),
            );
            self.in_turn(self.receive(Upload::new([file])));
        }
    }
}

/// Saves the reader's files as a zip.
pub fn download(bench: &Bench) {
    let root = bench.origin().map_or("", |origin| &origin.root);
    let files = for_download(bench.files(), root);
    let contents = files
        .values()
        .map(|bytes| Uint8Array::from(&bytes[..]))
        .collect();
    PlanlabUploads::download("planlab.zip", files.into_keys().collect(), contents);
}
