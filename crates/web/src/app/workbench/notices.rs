//! The lines under the toolbar: what just happened, and what is wrong with saving.

use super::failure_view;
use super::sheets::Sheets;
use crate::app::session::{Cause, Notice, Pane, Session, use_session};
use crate::draft::Unreadable;
use leptos::prelude::*;
use planlab_lesson::Style;

pub fn notices_view(sheets: Sheets) -> impl IntoView {
    let session = use_session();
    let keeper = session.keeper;
    let trouble = move || {
        let sentence = keeper.trouble.get();
        (!sentence.is_empty()).then(|| {
            let review = link("See what is set aside", Box::new(move || sheets.review()));
            let has_shelf = !session.desk.read_untracked().shelf().is_empty();
            warning(sentence, Vec::from_iter(has_shelf.then_some(review)))
        })
    };
    let unreadable = move || {
        let sentence = match keeper.unreadable.get()? {
            Unreadable::Newer => "A draft from a newer release of planlab cannot be opened here.",
            Unreadable::Damaged => "A saved draft is damaged, and cannot be opened.",
            Unreadable::TooLarge => "A saved draft is too large to open.",
        };
        let actions = vec![
            link(
                "Download it",
                Box::new(move || keeper.download_unreadable()),
            ),
            link("Discard it", Box::new(move || keeper.discard_unreadable())),
        ];
        Some(warning(format!("{sentence} It is kept as it is."), actions))
    };
    view! {
        <div class="notices" role="status">
            {trouble}
            {unreadable}
            {move || session.notice.get().map(|notice| notice_view(session, notice))}
        </div>
    }
}

fn notice_view(session: Session, notice: Notice) -> AnyView {
    let bring_back =
        move || session.rearrange(|desk| desk.bring_back(desk.shelf().len().saturating_sub(1)));
    let content = match notice {
        Notice::SetAside(cause) => {
            let (sentence, action) = match cause {
                Cause::Reset => ("Reset. Your work is set aside.", "Undo the reset"),
                Cause::Link => (
                    "This came from a link. Your own work is set aside.",
                    "Back to your draft",
                ),
                Cause::Other => (
                    "Your work was set aside, and is in the drop-down list.",
                    "Bring it back",
                ),
            };
            paragraph(sentence.into(), vec![link(action, Box::new(bring_back))])
        }
        Notice::Said(sentence) => paragraph(sentence.into(), Vec::new()),
        Notice::Deleted(path) => {
            let sentence = format!("Deleted {path}.");
            let restore = move || {
                session.change_bench(|bench| bench.restore(&path));
                session.notice.set(None);
            };
            paragraph(sentence, vec![link("Bring it back", Box::new(restore))])
        }
        Notice::NotApplied(variant) => {
            let style = session.desk.read_untracked().bench.style(variant);
            let name = style.map_or("other", Style::name);
            let sentence = format!("The {name} side has an error, so it was not applied.");
            let show = move || {
                session.change_bench(|bench| bench.show_only(Some(variant)));
                session.pane.set(Pane::Plan);
                session.notice.set(None);
            };
            paragraph(sentence, vec![link("Show it", Box::new(show))])
        }
        Notice::Failed(failure) => {
            let has_one_side = session.desk.read_untracked().bench.is_preview(1);
            failure_view(&failure, has_one_side.then_some(0))
        }
    };
    let dismiss = move |_| session.notice.set(None);
    view! {
        <div class="notice">
            {content}
            <button type="button" class="close" aria-label="Dismiss" on:click=dismiss>
                "×"
            </button>
        </div>
    }
    .into_any()
}

/// It stays until its cause is gone.
pub fn warning(sentence: String, actions: Vec<AnyView>) -> AnyView {
    view! { <div class="notice warning">{paragraph(sentence, actions)}</div> }.into_any()
}

pub fn paragraph(sentence: String, actions: Vec<AnyView>) -> AnyView {
    view! { <p class="with-actions"><span>{sentence}</span>{actions}</p> }.into_any()
}

/// The action is boxed, so that every link shares one view's code.
pub fn link(label: &'static str, action: Box<dyn Fn() + Send>) -> AnyView {
    view! { " " <button type="button" class="link" on:click=move |_| action()>{label}</button> }
        .into_any()
}
