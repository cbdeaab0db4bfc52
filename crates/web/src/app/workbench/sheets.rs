//! The toolbar's dialogs: the link to share, and the work that is set aside.

use super::notices::{link, paragraph, warning};
use super::offer::Sheet;
use crate::app::links::make_link;
use crate::app::session::{Notice, Session, use_session};
use crate::app::widgets::CopyButton;
use crate::bench::Bench;
use leptos::prelude::*;
use leptos::task::spawn_local;

/// Past this, links start to be cut short by mail and chat programs.
const LONG_LINK: usize = 8_000;

#[derive(Clone, Copy)]
pub struct Sheets {
    session: Session,
    link: RwSignal<String>,
    /// Whether the link reached the clipboard, in a sentence.
    copied: RwSignal<String>,
    pub is_reviewing: RwSignal<bool>,
}

impl Sheets {
    pub fn new() -> Self {
        Self {
            session: use_session(),
            link: RwSignal::default(),
            copied: RwSignal::default(),
            is_reviewing: RwSignal::new(false),
        }
    }

    pub fn share(self) {
        spawn_local(async move {
            match make_link(self.session, self.copied).await {
                Ok(link) => self.link.set(link),
                Err(failure) => self.session.notice.set(Some(Notice::Failed(failure))),
            }
        });
    }

    pub fn review(self) {
        self.is_reviewing.set(true);
    }

    fn close(self) {
        self.link.set(String::new());
        self.is_reviewing.set(false);
    }

    pub fn view(self) -> impl IntoView {
        move || {
            let link = self.link.get();
            let (name, body, actions) = if self.is_reviewing.get() {
                let list = move || self.shelf_view();
                ("Set aside", list.into_any(), ().into_any())
            } else if link.is_empty() {
                return None;
            } else {
                let copy = view! { <CopyButton text=Signal::stored(link.clone()) /> };
                ("Share", self.link_view(link), copy.into_any())
            };
            Some(view! { <Sheet name body actions on_close=move || self.close() /> }.into_any())
        }
    }

    fn link_view(self, link: String) -> AnyView {
        let bench = &self.session.desk.read_untracked().bench;
        let contents = "The link itself holds the work, and nothing is uploaded. Whoever has it \
            can read every file, before and after your edits, and the timeline with its \
            simulated state and cloud.";
        let mut lines = vec![paragraph(contents.into(), Vec::new())];
        let mut warn = |sentence: String| lines.push(warning(sentence, Vec::new()));
        if bench.has_imported_state() || bench.withheld_file().is_some() {
            warn(
                "The state or plan that you brought is left out, with all that came of it.".into(),
            );
        }
        let variables = bench.variable_files().join(", ");
        if bench.origin().is_some() && !variables.is_empty() {
            warn(format!(
                "It holds {variables}. To keep a secret out of it, delete that file, and do not \
                 apply its values first."
            ));
        }
        if link.len() > LONG_LINK {
            warn(format!(
                "The link is very long ({} characters), and some mail and chat programs will cut \
                 it short. Send it in a file or a snippet there.",
                link.len()
            ));
        }
        view! {
            <input class="share-link" type="text" readonly aria-label="Link" value=link />
            <p class="copied" role="status">{self.copied}</p>
            {lines}
        }
        .into_any()
    }

    fn shelf_view(self) -> AnyView {
        let session = self.session;
        let introduction = "This is kept in your browser until you discard it, which cannot be \
            undone.";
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
                paragraph(introduction.into(), vec![discard])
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
    format!("{kind} {}: {}", position + 1, bench.sample().title)
}
