//! Opens what the reader drops, picks or pastes. site/src/uploads.ts reads the files, and unzips.

use crate::browser;
use crate::session::{Pane, Session};
use futures::lock::Mutex;
use leptos::prelude::*;
use leptos::task::spawn_local;
use planlab_core::Message;
use planlab_workbench::file_names::name_of;
use planlab_workbench::upload::{NamedText, SortedUpload, Upload, about, for_download};
use planlab_workbench::{Failure, Inputs, Snapshot, Workbench};
use planlab_worker::requests::{ReadSetup, ReadState};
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
    async fn zip(paths: Vec<String>, contents: Vec<Uint8Array>) -> JsValue;
}

/// What came of the last upload.
#[derive(Clone, Default)]
pub struct UploadResult {
    pub taken: Option<String>,
    pub left_out: Vec<String>,
    pub failures: Vec<Failure>,
}

#[derive(Clone, Copy)]
pub struct Uploads {
    pub result: RwSignal<UploadResult>,
    /// An upload that waits to be told which of its folders Terraform runs in, and then those
    /// that came after it.
    pub waiting: RwSignal<Vec<Upload>>,
    /// The open project's number, and the previous project's state, which is offered for it.
    pub last_state: RwSignal<Option<(u32, NamedText)>>,
    pub plan: RwSignal<Option<NamedText>>,
    session: Session,
    turn: StoredValue<Arc<Mutex<()>>>,
    reader: StoredValue<Option<PlanlabUploads>, LocalStorage>,
}

impl Uploads {
    pub fn new(session: Session) -> Self {
        let uploads = Self {
            result: RwSignal::default(),
            waiting: RwSignal::default(),
            last_state: RwSignal::new(None),
            turn: StoredValue::new(Arc::default()),
            plan: RwSignal::new(None),
            session,
            reader: StoredValue::new_local(None),
        };
        let on_files = move |paths: Vec<String>, contents: Vec<Uint8Array>| {
            let contents = contents.iter().map(Uint8Array::to_vec);
            uploads.in_turn(uploads.receive(Upload::new(paths.into_iter().zip(contents))));
        };
        let on_refusal = move |detail: String| {
            let message = Message::error("Nothing was read", detail);
            uploads.report(UploadResult {
                failures: vec![vec![message].into()],
                ..UploadResult::default()
            });
        };
        uploads.reader.set_value(Some(PlanlabUploads::new(
            Closure::<dyn Fn(Vec<String>, Vec<Uint8Array>)>::new(on_files).into_js_value(),
            Closure::<dyn Fn(String)>::new(move |text: String| uploads.paste(text)).into_js_value(),
            Closure::<dyn Fn(String)>::new(on_refusal).into_js_value(),
        )));
        uploads
    }

    pub fn pick(self, folder: bool) {
        if let Some(uploads) = &*self.reader.read_value() {
            uploads.pick(folder);
        }
    }

    pub fn paste(self, text: String) {
        self.in_turn(async move {
            let upload = self.session.peek(|workbench| {
                let states = workbench.origin().map(|it| &it.states);
                let is_state = |name: &str| states.is_some_and(|it| it.contains_key(name));
                Upload::pasted(&text, |name| {
                    workbench.files().contains_key(name) || is_state(name)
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
        let upload = self.session.peek(|it| match it.is_readers_work() {
            true => upload.beside(it.files()),
            false => upload,
        });
        if let [root] = &upload.roots()[..] {
            self.waiting.set(Vec::new());
            self.open(upload, root).await;
        } else {
            self.result.set(UploadResult::default());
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
        let mut result = UploadResult {
            left_out: sorted.left_out.clone(),
            failures: vec![sorted.refusals.clone().into()],
            taken: None,
        };
        if !sorted.is_empty()
            && let Err(failure) = self.open_in_workbench(&sorted, &mut result).await
        {
            result.failures.push(failure);
        }
        if sorted.plan.is_some() || result.taken.is_some() {
            self.plan.set(sorted.plan);
            let asks = self.session.peek(Workbench::needs_a_choice_of_state);
            let pane = if asks { Pane::Text } else { Pane::Plan };
            self.session.pane.set(pane);
        }
        self.report(result);
    }

    /// On a phone, whatever went wrong is brought into sight.
    fn report(self, mut result: UploadResult) {
        result
            .failures
            .retain(|failure| *failure != Failure::Refused(Vec::new()));
        if !result.failures.is_empty() {
            self.session.pane.set(Pane::Text);
        }
        self.result.set(result);
    }

    async fn open_in_workbench(
        self,
        sorted: &SortedUpload,
        result: &mut UploadResult,
    ) -> Result<(), Failure> {
        let session = self.session;
        let input = session.peek(|it| sorted.input_for_setup(it));
        // The files are taken in even if the planner is down. The reader then chooses the state.
        let setup = session.ask(ReadSetup(input)).await.unwrap_or_default();
        let mut certain = None;
        if let Some(name) = sorted.certain_state(&setup) {
            match self.read_state(&name, &sorted.states[&name]).await {
                Ok(world) => certain = Some((name, world)),
                Err(failure) if sorted.files.is_empty() => return Err(failure),
                Err(failure) => result.failures.push(failure),
            }
        }
        session.change_drafts(|drafts| {
            let next = sorted.workbench_after(&drafts.current, setup, certain);
            if next.project() != drafts.current.project() {
                let left = drafts.current.origin().and_then(|origin| {
                    let name = origin.state.clone()?;
                    let text = origin.states.get(&name)?.clone();
                    Some((next.project(), NamedText { name, text }))
                });
                self.last_state.set(left);
            }
            drafts.open_upload(next)
        });
        result.taken = Some(sorted.contents());
        Ok(())
    }

    async fn read_state(self, name: &str, text: &str) -> Result<Arc<Snapshot>, Failure> {
        match self.session.ask(ReadState(text.to_owned())).await {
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
            let states = self.session.drafts.with_untracked(|drafts| {
                let origin = drafts.current.origin()?;
                Some((origin.state.clone(), origin.state_for(&workspace)))
            });
            if let Some((_, wanted)) = states.filter(|(present, wanted)| present != wanted) {
                self.use_state(wanted).await;
            }
            let choose = |inputs: &mut Inputs| inputs.workspace = Some(workspace);
            self.session
                .change_workbench(|workbench| workbench.change_inputs(choose));
        });
    }

    async fn use_state(self, name: Option<String>) {
        let generation = self.session.generation.get_untracked();
        let text = self
            .session
            .peek(|it| it.origin()?.states.get(name.as_ref()?).cloned());
        let (path, text) = (
            name.as_deref().unwrap_or_default(),
            text.unwrap_or_default(),
        );
        let mut result = UploadResult::default();
        match self.read_state(path, &text).await {
            Ok(_) if self.session.generation.get_untracked() != generation => {}
            Ok(world) => self
                .session
                .change_drafts(|drafts| drafts.use_state(name.as_deref(), world)),
            Err(failure) => result.failures.push(failure),
        }
        self.report(result);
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
pub fn download(session: Session) {
    let workbench = &session.drafts.read_untracked().current;
    let root = workbench.origin().map_or("", |origin| &origin.root);
    let files = for_download(workbench.files(), root);
    let contents = files
        .values()
        .map(|bytes| Uint8Array::from(&bytes[..]))
        .collect();
    spawn_local(async move {
        let zip = PlanlabUploads::zip(files.into_keys().collect(), contents).await;
        browser::download("planlab.zip", zip.unchecked_into::<web_sys::Blob>().into());
    });
}
