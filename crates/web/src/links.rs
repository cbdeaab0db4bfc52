//! Makes the links that share work, and opens those in the address bar.

use crate::session::{Notice, Pane, Session};
use gloo::events::EventListener;
use gloo::utils::history;
use leptos::prelude::*;
use leptos::task::spawn_local;
use planlab_workbench::{Failure, SetAsideReason, Workbench, link};
use planlab_worker::requests::{ReadLink, WriteLink};
use wasm_bindgen::JsValue;

/// The right to read and change the page's address. At most one workbench has it.
pub struct AddressBar;

impl AddressBar {
    /// Opens the link that the page came with, and any that the address bar is given later.
    pub fn open_links(self, session: Session) {
        let look = move || {
            let fragment = location_hash().filter(|it| it.starts_with(link::START));
            fragment.map(|fragment| spawn_local(open(session, fragment)))
        };
        look();
        EventListener::new(&window(), "hashchange", move |_| _ = look()).forget();
    }
}

/// The page's address, up to any of these characters.
fn address_before(ends: &[char]) -> String {
    let address = location().href().unwrap_or_default();
    address.split(ends).next().unwrap_or_default().to_owned()
}

async fn open(session: Session, fragment: String) {
    const OFFER: Notice = Notice::SetAside(SetAsideReason::Link);
    let was_offered = *session.notice.read_untracked() == Some(OFFER);
    session.notice.set(Some(Notice::Said("Opening the link…")));
    let opened = session.ask(ReadLink(fragment)).await.and_then(|draft| {
        let workbench = Workbench::from_draft(&draft, &session.samples.read_value());
        workbench.map_err(|reason| Failure::NoAnswer(link::cannot_read(reason)))
    });
    let workbench = match opened {
        Ok(workbench) => workbench,
        Err(failure) => return session.notice.set(Some(Notice::Failed(failure))),
    };
    let set_aside = session.drafts.write().open_link(workbench.for_link());
    session.notice.set(Some(match set_aside || was_offered {
        true => OFFER,
        false => Notice::Said("This came from a link. Your edits to it stay in this browser."),
    }));
    session.pane.set(Pane::Plan);
    // The link is a draft now, and a reload has to open that draft with the edits made since.
    _ = history().replace_state_with_url(&JsValue::NULL, "", Some(&address_before(&['#'])));
}

pub async fn make_link(session: Session, workbench: Workbench) -> Result<String, Failure> {
    let draft = workbench.for_link().to_draft();
    // Work can outgrow the limits on a draft, and its link would then not open.
    Workbench::from_draft(&draft, &[]).map_err(|_| Failure::NoAnswer(link::cannot_write()))?;
    let fragment = session.ask(WriteLink(draft)).await?;
    Ok(format!("{}#{fragment}", address_before(&['?', '#'])))
}
