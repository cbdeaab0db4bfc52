//! Takes in what the reader brings. The browser's side of it is site/src/uploads.ts.

use crate::app::session::{Pane, Session};
use crate::bench::{Bench, Origin};
use crate::protocol::{Failure, Request, Snapshot};
use crate::upload::{Named, Sorted, Upload, about, for_download};
use leptos::prelude::*;
use leptos::task::spawn_local;
use planlab_core::Message;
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
    fn download(name: &str, files_json: &str);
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
    /// An upload that waits to be told which of its folders Terraform runs in.
    pub waiting: RwSignal<Option<Upload>>,
    pub plan: RwSignal<Option<Named>>,
    session: Session,
    uploads: StoredValue<Option<PlanlabUploads>, LocalStorage>,
}

impl Intake {
    pub fn new(session: Session) -> Self {
        let intake = Self {
            receipt: RwSignal::default(),
            waiting: RwSignal::new(None),
            plan: RwSignal::new(None),
            session,
            uploads: StoredValue::new_local(None),
        };
        let on_files = move |paths: Vec<String>, contents: Vec<Uint8Array>| {
            let contents = contents.iter().map(Uint8Array::to_vec);
            intake.receive(Upload::new(paths.into_iter().zip(contents)));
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
            Closure::<dyn Fn(String)>::new(move |text: String| intake.paste(&text)).into_js_value(),
            Closure::<dyn Fn(String)>::new(on_refusal).into_js_value(),
        )));
        intake
    }

    pub fn pick(self, folder: bool) {
        if let Some(uploads) = &*self.uploads.read_value() {
            uploads.pick(folder);
        }
    }

    pub fn paste(self, text: &str) {
        let upload = Upload::pasted(text, self.session.desk.read_untracked().bench.files());
        self.receive(upload);
    }

    fn receive(self, upload: Upload) {
        match &upload.roots()[..] {
            [root] => self.open(upload, root),
            _ => {
                self.receipt.set(Receipt::default());
                self.waiting.set(Some(upload));
                self.session.pane.set(Pane::Text);
            }
        }
    }

    pub fn open(self, upload: Upload, root: &str) {
        self.waiting.set(None);
        let sorted = upload.sort(root);
        spawn_local(async move {
            let mut receipt = Receipt {
                left_out: sorted.left_out.clone(),
                failures: vec![sorted.refusals.clone().into()],
                taken: None,
            };
            if sorted.state.is_some() || !sorted.files.is_empty() {
                match self.put_on_the_bench(&sorted).await {
                    Ok(()) => receipt.taken = Some(sorted.contents()),
                    Err(failure) => receipt.failures.push(failure),
                }
            }
            if sorted.plan.is_some() || receipt.taken.is_some() {
                self.plan.set(sorted.plan);
                self.session.pane.set(Pane::Plan);
            }
            self.report(receipt);
        });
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

    async fn put_on_the_bench(self, sorted: &Sorted) -> Result<(), Failure> {
        let brought = self.read_state(sorted.state.as_ref()).await?;
        self.session.rearrange(|desk| {
            let keeps = sorted.state.is_none() && sorted.joins(&desk.bench);
            let kept = desk
                .bench
                .side(0)
                .filter(|_| keeps)
                .and_then(|it| it.world.clone());
            desk.take_in(sorted.lay_over(&desk.bench, kept.unwrap_or(brought)))
        });
        Ok(())
    }

    async fn read_state(self, state: Option<&Named>) -> Result<Arc<Snapshot>, Failure> {
        let text = state.map(|it| it.text.to_string()).unwrap_or_default();
        match (self.session.ask(Request::ReadState(text)).await, state) {
            (Err(Failure::Refused(messages)), Some(state)) => {
                Err(about(&state.name, messages).into())
            }
            (answer, _) => answer,
        }
    }

    /// Plans the same files against an empty state.
    pub async fn take_state_away(self) {
        let Ok(empty) = self.read_state(None).await else {
            return;
        };
        self.receipt.set(Receipt::default());
        self.session.rearrange(|desk| {
            let origin = Origin {
                state: None,
                state_left_out: false,
                ..desk.bench.origin().cloned().unwrap_or_default()
            };
            let files = desk.bench.files();
            desk.take_in(Bench::own(origin, files.clone(), files.clone(), empty))
        });
    }
}

/// Saves the reader's files as a zip.
pub fn download(bench: &Bench) {
    let root = bench.origin().map_or("", |origin| &origin.root);
    let files = serde_json::to_string(&for_download(bench.files(), root));
    PlanlabUploads::download("planlab.zip", &files.expect("files are plain data"));
}
