//! The editor and the plan, with their toolbar and timeline. It needs only a `Session` in
//! context, and knows nothing of the lesson beside it.

mod attribute_card;
mod cloud;
mod comparison;
mod console;
mod dialogs;
mod editor;
mod imported;
mod messages;
mod notices;
mod output;
mod panel;
mod picture;
mod repair_preview;
mod repairs;
mod share;
mod state;
mod steps;
mod timeline;
mod toolbar;
mod why;

pub use imported::ImportedPlan;
pub use messages::failure_view;
pub use why::InputControls;

use crate::session::{Pane, use_session};
use crate::widgets::aria;
use attribute_card::AttributePopover;
use editor::EditorPanel;
use leptos::prelude::*;
use panel::PlanPanel;
use timeline::Timeline;
use toolbar::Toolbar;

const PANES: [(Pane, &str); 3] = [
    (Pane::Text, "Lesson"),
    (Pane::Editor, "Editor"),
    (Pane::Plan, "Plan"),
];

#[component]
pub fn WorkbenchView(
    /// The HTML of the plan that came with the page. It is shown until the worker has started.
    opening_plan: String,
    #[prop(optional)] is_playground: bool,
) -> impl IntoView {
    view! {
        <Toolbar is_playground />
        <EditorPanel />
        <PlanPanel opening_plan />
        <Timeline />
        <PaneSwitch is_playground />
        <AttributePopover />
    }
}

/// Chooses what a narrow screen shows. The styles read the choice from the root's `data-pane`.
#[component]
fn PaneSwitch(is_playground: bool) -> impl IntoView {
    let session = use_session();
    let buttons = PANES.map(|(pane, name)| {
        let is_shown = move || session.pane.get() == pane;
        Effect::new(move || {
            if is_shown() {
                let _ = session
                    .root
                    .read_value()
                    .set_attribute("data-pane", &name.to_lowercase());
            }
        });
        view! {
            <button
                type="button"
                value=name.to_lowercase()
                aria-pressed=move || aria(is_shown())
                on:click=move |_| session.pane.set(pane)
            >
                {if is_playground && pane == Pane::Text { "Files" } else { name }}
            </button>
        }
    });
    view! { <nav class="panes" aria-label="Parts of the page">{buttons}</nav> }
}
