//! The toolbar's dialogs: the link to share, and the work that is set aside.

use super::notices::{link, paragraph};
use super::offer::Sheet;
use super::share::{Shared, share_view};
use crate::app::links::make_link;
use crate::app::session::{Notice, Session, use_session};
use crate::app::widgets::CopyButton;
use crate::bench::{Bench, Destination};
use crate::wording::SAFARI_CLEARS;
use leptos::prelude::*;
use leptos::task::spawn_local;

#[derive(Clone, Copy)]
pub struct Sheets {
    session: Session,
    pub shared: RwSignal<Option<Shared>>,
    /// Whether the link reached the clipboard, in a sentence.
    pub copied: RwSignal<String>,
    pub is_reviewing: RwSignal<bool>,
}

impl Sheets {
    pub fn new() -> Self {
        Self {
            session: use_session(),
            shared: RwSignal::default(),
            copied: RwSignal::default(),
            is_reviewing: RwSignal::new(false),
        }
    }

    pub fn share(self, destination: Destination) {
        let session = self.session;
        let retained = (session.retain)(&session.desk.read_untracked().bench, destination);
        spawn_local(async move {
            match make_link(session, retained.bench.clone(), self.copied).await {
                Ok(link) => self.shared.set(Some(Shared {
                    link,
                    retained,
                    destination,
                })),
                Err(failure) => {
                    self.close();
                    session.notice.set(Some(Notice::Failed(failure)));
                }
            }
        });
    }

    pub fn review(self) {
        self.is_reviewing.set(true);
    }

    fn close(self) {
        self.shared.set(None);
        self.is_reviewing.set(false);
    }

    pub fn view(self) -> impl IntoView {
        let is_sharing = Memo::new(move |_| self.shared.read().is_some());
        move || {
            let (name, body, actions) = if self.is_reviewing.get() {
                let list = move || self.shelf_view();
                ("Set aside", list.into_any(), ().into_any())
            } else if is_sharing.get() {
                let link = move || self.shared.read().as_ref().map(|it| it.link.clone());
                let text = Signal::derive(move || link().unwrap_or_default());
                (
                    "Share",
                    share_view(self, text),
                    view! { <CopyButton text /> }.into_any(),
                )
            } else {
                return None;
            };
            Some(view! { <Sheet name body actions on_close=move || self.close() /> }.into_any())
        }
    }

    fn shelf_view(self) -> AnyView {
        let session = self.session;
        let introduction = format!(
            "Discarding cannot be undone. {SAFARI_CLEARS} To keep a piece of work, open it and share it: the link holds it."
        );
        let desk = session.desk.read();
        let mut lines = Vec::new();
        for (position, bench) in desk.shelf().iter().enumerate().rev() {
            let bring_back = move || {
                self.close();
                session.rearrange(|desk| desk.bring_back(position));
            };
            let discard = move || self.discard(position..position + 1);
            let actions = vec![
                link("Open", Box::new(bring_back)),
                link("Discard", Box::new(discard)),
            ];
            lines.push(paragraph(shelf_label(position, bench), actions));
        }
        let all = 0..lines.len();
        let last_line = match all.is_empty() {
            true => paragraph("Nothing is set aside.".into(), Vec::new()),
            false => {
                let discard = link("Discard all", Box::new(move || self.discard(all.clone())));
                paragraph(introduction, vec![discard])
            }
        };
        lines.push(last_line);
        view! { <div class="shelf">{lines}</div> }.into_any()
    }

    fn discard(self, positions: std::ops::Range<usize>) {
        self.session.rearrange(|desk| desk.discard(positions));
        super::offer::focus_on(".sheet-body");
    }
}

pub fn shelf_label(position: usize, bench: &Bench) -> String {
    let kind = match bench.is_from_link() {
        true => "From a link",
        false => "Your edit",
    };
    let end = if bench.is_worth_storing() {
        ""
    } else {
        " (until you leave)"
    };
    format!("{kind} {}: {}{end}", position + 1, bench.sample().title)
}
