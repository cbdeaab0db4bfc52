//! The ways to bring files in, and what came of it.

use super::intake::{Intake, Receipt};
use crate::app::session::use_session;
use crate::app::widgets::aria;
use crate::app::workbench::failure_view;
use leptos::ev::SubmitEvent;
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;

/// More names than this are counted, not listed.
const MOST_NAMED: usize = 5;

#[component]
pub fn Bring(intake: Intake) -> impl IntoView {
    let is_pasting = RwSignal::new(false);
    let pasted = RwSignal::new(String::new());
    let opener = NodeRef::<html::Button>::new();
    let read = move |event: SubmitEvent| {
        event.prevent_default();
        intake.paste(&std::mem::take(&mut *pasted.write()));
        is_pasting.set(false);
        opener.get_untracked().map(|button| button.focus());
    };
    view! {
        <section class="bring" aria-label="Bring your own">
            <div class="drop">
                <p><strong>"Drop your own Terraform here"</strong></p>
                <p class="aside">
                    "Files, a folder or a zip. A state file, to plan against. Or only a plan, from "
                    <code>"terraform show -json"</code>
                    ". Files are saved in this browser; a state or a plan never is."
                </p>
                <div class="actions">
                    <button
                        type="button"
                        class="button small"
                        on:click=move |_| intake.pick(false)
                    >
                        "Pick files"
                    </button>
                    <button
                        type="button"
                        class="button small"
                        on:click=move |_| intake.pick(true)
                    >
                        "Pick a folder"
                    </button>
                    <button
                        type="button"
                        class="button small"
                        node_ref=opener
                        aria-expanded=move || aria(is_pasting.get())
                        on:click=move |_| is_pasting.update(|open| *open = !*open)
                    >
                        "Paste"
                    </button>
                </div>
                <Show when=move || is_pasting.get()>
                    <form on:submit=read>
                        <textarea
                            aria-label="A configuration, a state or a plan"
                            placeholder="A configuration, a state or a plan"
                            rows="5"
                            autocomplete="off"
                            autocapitalize="off"
                            spellcheck="false"
                            bind:value=pasted
                        ></textarea>
                        <button
                            type="submit"
                            class="button small primary"
                            disabled=move || pasted.read().trim().is_empty()
                        >
                            "Read it"
                        </button>
                    </form>
                </Show>
            </div>
            <div class="receipt" role="status">
                {move || receipt_view(intake.receipt.get())}
                <RootChoice intake />
            </div>
            <StateLine intake />
        </section>
    }
}

fn receipt_view(receipt: Receipt) -> impl IntoView {
    let named = &receipt.left_out[..receipt.left_out.len().min(MOST_NAMED)];
    let left_out = match (named.join(", "), receipt.left_out.len() - named.len()) {
        (names, _) if names.is_empty() => None,
        (names, 0) => Some(format!("Left out: {names}.")),
        (names, more) => Some(format!("Left out: {names} and {more} more.")),
    };
    let aside = |line: String| view! { <p class="aside">{line}</p> };
    view! {
        {receipt.failures.iter().map(|failure| failure_view(failure, None)).collect_view()}
        {receipt.taken.map(aside)}
        {left_out.map(aside)}
    }
}

#[component]
fn RootChoice(intake: Intake) -> impl IntoView {
    let choice = move |root: String| {
        let label = root.clone();
        let choose = move |_| {
            if let Some(upload) = intake.waiting.get_untracked() {
                intake.open(upload, &root);
            }
        };
        view! {
            <li><button type="button" class="link" on:click=choose><code>{label}</code></button></li>
        }
    };
    move || {
        let roots = intake.waiting.read().as_ref()?.roots();
        Some(view! {
            <p><strong>"In which folder do you run Terraform?"</strong></p>
            <ul>{roots.into_iter().map(choice).collect_view()}</ul>
        })
    }
}

/// What the reader's own files are planned against, and what is missing.
#[component]
fn StateLine(intake: Intake) -> impl IntoView {
    let session = use_session();
    let state = session.select(|bench| Some(bench.origin()?.state.clone()));
    let is_left_out = session.select(|bench| bench.origin().is_some_and(|it| it.state_left_out));
    let has_no_code = session.select(|bench| bench.files().values().all(String::is_empty));
    let has_no_objects = session.select(|bench| {
        let world = bench.side(0).and_then(|side| side.world.as_ref());
        world.is_some_and(|world| world.is_listed() && world.state_objects.is_empty())
    });
    move || match state.get().filter(|_| intake.plan.read().is_none())? {
        Some(name) => Some(
            view! {
                <p class="state-line">
                    "Planned against " <code>{name}</code> ", which is not saved or shared. "
                    <Show when=move || has_no_code.get()>"Now add its configuration. "</Show>
                    <button
                        type="button"
                        class="link"
                        on:click=move |_| spawn_local(intake.take_state_away())
                    >
                        "Plan without it"
                    </button>
                </p>
            }
            .into_any(),
        ),
        None => has_no_objects.get().then(|| {
            let start = match is_left_out.get() {
                true => "These files had a state, but a state is never saved or shared",
                false => "There is no state yet",
            };
            view! {
                <p class="state-line">
                    {start} ", so everything is new. Add the output of "
                    <code>"terraform state pull"</code>
                    ", or press Apply to build it in the simulated cloud."
                </p>
            }
            .into_any()
        }),
    }
}
