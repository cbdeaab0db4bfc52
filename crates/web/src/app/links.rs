//! Makes and opens share links. The browser's side of it is site/src/links.ts.

use crate::app::session::{Cause, Notice, Pane, Session};
use crate::bench::Bench;
use crate::protocol::{Failure, Request};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = PlanlabLinks)]
    fn listen(on_link: JsValue);
    #[wasm_bindgen(js_namespace = PlanlabLinks)]
    fn forget();
    #[wasm_bindgen(js_namespace = PlanlabLinks)]
    fn address(fragment: &str) -> String;
    #[wasm_bindgen(js_namespace = PlanlabLinks)]
    fn copy(address: &str, on_outcome: JsValue);
}

/// Opens the link that the page came with, and any that the address bar is given later.
pub fn open_links(session: Session) {
    let on_link = move |fragment: String| spawn_local(open(session, fragment));
    listen(Closure::<dyn Fn(String)>::new(on_link).into_js_value());
}

async fn open(session: Session, fragment: String) {
    const OFFER: Notice = Notice::SetAside(Cause::Link);
    let was_offered = *session.notice.read_untracked() == Some(OFFER);
    session.notice.set(Some(Notice::Said("Opening the link…")));
    let draft = match session.ask::<String>(Request::ReadLink(fragment)).await {
        Ok(draft) => draft,
        Err(failure) => return session.notice.set(Some(Notice::Failed(failure))),
    };
    // The worker has already refused whatever this would.
    let Ok(bench) = Bench::from_draft(&draft, &session.samples.read_value()) else {
        return;
    };
    let set_aside = session.desk.write().open_link(bench.for_link());
    session.notice.set(Some(match set_aside || was_offered {
        true => OFFER,
        false => Notice::Said("This came from a link. Your edits to it stay in this browser."),
    }));
    session.pane.set(Pane::Plan);
    forget();
}

/// The link is also copied, and `outcome` says how that went.
pub async fn make_link(
    session: Session,
    bench: Bench,
    outcome: RwSignal<String>,
) -> Result<String, Failure> {
    let draft = bench.for_link().to_draft();
    let link = address(&session.ask::<String>(Request::WriteLink(draft)).await?);
    let on_outcome = Closure::<dyn Fn(String)>::new(move |sentence| outcome.set(sentence));
    copy(&link, on_outcome.into_js_value());
    Ok(link)
}
