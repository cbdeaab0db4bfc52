//! The lines under the toolbar: what just happened, and what is wrong with saving.

use super::dialogs::Dialogs;
use super::failure_view;
use crate::session::{Notice, Pane, Session, use_session};
use crate::widgets::{icon, link};
use leptos::prelude::*;
use planlab_lesson::Style;
use planlab_workbench::{SetAsideReason, Unreadable};

pub fn notices_view(dialogs: Dialogs) -> impl IntoView {
    let session = use_session();
    let autosave = session.autosave;
    let not_saved = move || {
        let sentence = autosave.warning.get();
        (!sentence.is_empty()).then(|| {
            let review = link("See what is set aside", move || dialogs.review());
            let has_work_set_aside = !session.drafts.read_untracked().set_aside().is_empty();
            warning(
                sentence,
                Vec::from_iter(has_work_set_aside.then_some(review)),
            )
        })
    };
    let unreadable = move || {
        let sentence = match autosave.unreadable.get()? {
            Unreadable::Newer => "A draft from a newer release of planlab cannot be opened here.",
            Unreadable::Damaged => "A saved draft is damaged, and cannot be opened.",
            Unreadable::TooLarge => "A saved draft is too large to open.",
        };
        let actions = vec![
            link("Download it", move || autosave.download_unreadable()),
            link("Discard it", move || autosave.discard_unreadable()),
        ];
        Some(warning(format!("{sentence} It is kept as it is."), actions))
    };
    view! {
        <div class="notices" role="status">
            {not_saved}
            {unreadable}
            {move || session.notice.get().map(|notice| notice_view(session, notice))}
        </div>
    }
}

fn notice_view(session: Session, notice: Notice) -> AnyView {
    let reopen = move || {
        session.change_drafts(|drafts| drafts.reopen(drafts.set_aside().len().saturating_sub(1)))
    };
    let content = match notice {
        Notice::SetAside(cause) => {
            let (sentence, action) = match cause {
                SetAsideReason::Reset => ("Reset. Your work is set aside.", "Undo the reset"),
                SetAsideReason::Link => (
                    "This came from a link. Your own work is set aside.",
                    "Back to your draft",
                ),
                SetAsideReason::Other => (
                    "Your work was set aside, and is in the drop-down list.",
                    "Bring it back",
                ),
            };
            paragraph(sentence.into(), vec![link(action, reopen)])
        }
        Notice::Said(sentence) => paragraph(sentence.into(), Vec::new()),
        Notice::Deleted(path) => {
            let sentence = format!("Deleted {path}.");
            let restore = move || {
                session.change_workbench(|workbench| workbench.restore(&path));
                session.notice.set(None);
            };
            paragraph(sentence, vec![link("Bring it back", restore)])
        }
        Notice::NotApplied(variant) => {
            let style = session.drafts.read_untracked().current.style(variant);
            let name = style.map_or("other", Style::name);
            let sentence = format!("The {name} side has an error, so it was not applied.");
            let show = move || {
                session.change_workbench(|workbench| workbench.show_only(Some(variant)));
                session.pane.set(Pane::Plan);
                session.notice.set(None);
            };
            paragraph(sentence, vec![link("Show it", show)])
        }
        Notice::Failed(failure) => {
            let has_one_side = session.drafts.read_untracked().current.is_preview(1);
            failure_view(&failure, has_one_side.then_some(0))
        }
    };
    let dismiss = icon("close", "Dismiss", move || session.notice.set(None));
    view! { <div class="notice">{content}{dismiss}</div> }.into_any()
}

/// It stays until its cause is gone.
pub fn warning(sentence: String, actions: Vec<AnyView>) -> AnyView {
    view! { <div class="notice warning">{paragraph(sentence, actions)}</div> }.into_any()
}

pub fn paragraph(sentence: String, actions: Vec<AnyView>) -> AnyView {
    view! { <p class="with-actions"><span>{sentence}</span>{actions}</p> }.into_any()
}
