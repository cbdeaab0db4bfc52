//! The ways to bring files in, and what came of it.

use super::intake::{Intake, Receipt};
use super::state::StateLine;
use crate::app::widgets::aria;
use crate::app::workbench::failure_view;
use crate::wording::some_of;
use leptos::ev::SubmitEvent;
use leptos::html;
use leptos::prelude::*;

#[component]
pub fn Bring(intake: Intake) -> impl IntoView {
    let is_pasting = RwSignal::new(false);
    let pasted = RwSignal::new(String::new());
    let opener = NodeRef::<html::Button>::new();
    let read = move |event: SubmitEvent| {
        event.prevent_default();
        intake.paste(std::mem::take(&mut *pasted.write()));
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
                    ". Nothing leaves this browser, and a state or a plan is never saved."
                </p>
                <div class="actions">
                    <button
                        type="button"
                        class="button small"
                        id="pick-files"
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
    let names = some_of(&receipt.left_out);
    let left_out = (!names.is_empty()).then(|| format!("Left out: {names}."));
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
        let choose = move |_| intake.choose_root(root.clone());
        view! {
            <li><button type="button" class="link" on:click=choose><code>{label}</code></button></li>
        }
    };
    move || {
        let waiting = intake.waiting.read();
        let (upload, later) = waiting.split_first()?;
        let modules = upload.unlikely_roots();
        Some(view! {
            <p><strong>"In which folder do you run Terraform?"</strong></p>
            <ul>{upload.roots().into_iter().map(choice).collect_view()}</ul>
            {(!modules.is_empty()).then(|| view! {
                <p class="aside">"These come along as modules, unless you run it in one of them:"</p>
                <ul>{modules.into_iter().map(choice).collect_view()}</ul>
            })}
            {(!later.is_empty()).then(|| view! {
                <p class="aside">"What you brought since then is read once you have chosen."</p>
            })}
        })
    }
}
