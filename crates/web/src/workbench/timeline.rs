//! Every apply, command and edit in the cloud so far, to step back and forth between.

use crate::session::use_session;
use leptos::html;
use leptos::prelude::*;

#[component]
pub fn Timeline() -> impl IntoView {
    let session = use_session();
    let labels = session.select(|workbench| workbench.timeline());
    let now = session.select(|workbench| workbench.now());
    let list = NodeRef::<html::Ol>::new();
    Effect::new(move || {
        labels.track();
        request_animation_frame(move || {
            if let Some(list) = list.get_untracked() {
                list.set_scroll_left(list.scroll_width());
            }
        });
    });
    let moment = move |(position, label): (usize, String)| {
        view! {
            <li class:later=move || now.get().lt(&position)>
                <button
                    type="button"
                    title=label.clone()
                    aria-current=move || (now.get() == position).then_some("step")
                    on:click=move |_| session.change_workbench(|workbench| workbench.go_to(position))
                >
                    {label.clone()}
                </button>
            </li>
        }
    };
    view! {
        <nav class="timeline" aria-labelledby=session.id("timeline-name") hidden=move || labels.read().len() == 1>
            <span id=session.id("timeline-name")>"Timeline"</span>
            <ol node_ref=list>
                {move || labels.get().into_iter().enumerate().map(moment).collect_view()}
            </ol>
        </nav>
    }
}
