//! A plan from `terraform show -json`, with no files behind it. Its text stays in memory.

use super::messages::failure_view;
use super::offer::{Sheet, listing, notes_view};
use super::output::PlanText;
use super::picture::Picture;
use super::why::{Origin, VerdictLine, Warnings};
use crate::advice::{Imported, Question, Remedy};
use crate::app::session::use_session;
use crate::app::widgets::{CopyButton, Tab, aria};
use crate::protocol::{Failure, Request};
use leptos::prelude::*;
use leptos::task::spawn_local;
use planlab_core::Repair;
use std::sync::Arc;

const VIEWS: [&str; 2] = ["Picture", "Terraform output"];

#[component]
pub fn ImportedPlan(text: Arc<str>) -> impl IntoView {
    let session = use_session();
    let origin = Origin::Imported(StoredValue::new(text.clone()));
    let answer = RwSignal::new(None::<Result<Arc<Imported>, Failure>>);
    spawn_local(async move {
        let imported = session.ask(Request::Advise(Question::Import(text))).await;
        answer.try_set(Some(imported));
    });
    let contents = move || match answer.get() {
        None => view! { <p class="waiting">"Reading the plan…"</p> }.into_any(),
        Some(Ok(imported)) => view! { <Contents origin imported /> }.into_any(),
        Some(Err(failure)) => {
            view! { <div class="problems" role="alert">{failure_view(&failure, None)}</div> }
                .into_any()
        }
    };
    view! {
        <section
            class="plan"
            aria-labelledby="imported-name"
            data-busy=move || aria(answer.read().is_none())
        >
            <header>
                <h2 id="imported-name">"The imported plan"</h2>
            </header>
            {contents}
        </section>
    }
}

#[component]
fn Contents(origin: Origin, imported: Arc<Imported>) -> impl IntoView {
    let Imported {
        plan,
        moves,
        advice,
        markdown,
    } = Imported::clone(&imported);
    let (summary, text) = (plan.summary, Signal::stored(plan.text.clone()));
    let plan = Memo::new(move |_| Some(plan.clone()));
    let selected = RwSignal::new(None);
    let view = RwSignal::new(VIEWS[0]);
    let tabs = VIEWS.map(|name| {
        let selected = Signal::derive(move || view.get() == name);
        view! { <Tab selected controls="imported-view" on:click=move |_| view.set(name)>{name}</Tab> }
    });
    view! {
        <div class="tabs" role="tablist" aria-label="Views">{tabs}</div>
        <div id="imported-view" class="columns" role="tabpanel" aria-label=move || view.get()>
            <div class="column">
                <div class="outcome" role="status">
                    <p class="summary-line"><span class="summary">{summary.to_string()}</span></p>
                    <VerdictLine plan />
                </div>
                <div class="view" tabindex="0" role="group" aria-label="Details">
                    <Warnings plan />
                    {move || if view.get() == VIEWS[0] {
                        view! { <Picture origin plan selected /> }.into_any()
                    } else {
                        view! { <PlanText text /> }.into_any()
                    }}
                </div>
                <fieldset class="remedies" aria-label="What you can do">
                    <p class="aside">{advice}</p>
                    {(!moves.is_empty()).then(|| view! { <MovedBlocks moves /> })}
                    <CopyButton text=Signal::stored(markdown) name="Copy as Markdown" />
                </fieldset>
            </div>
        </div>
    }
}

#[component]
fn MovedBlocks(moves: Repair) -> impl IntoView {
    let name = Remedy::Moves.name();
    let is_open = RwSignal::new(false);
    let sheet = move || {
        let body = view! {
            <p>{Remedy::Moves.purpose()}</p>
            {listing("For a .tf file of the root module".into(), moves.moved_blocks.clone())}
            {notes_view(&moves.notes)}
        };
        let on_close = move || is_open.set(false);
        view! { <Sheet name body=body.into_any() actions=().into_any() on_close /> }
    };
    view! {
        <button
            type="button"
            class="button small primary"
            aria-haspopup="dialog"
            on:click=move |_| is_open.set(true)
        >
            {name}
        </button>
        {move || is_open.get().then(&sheet)}
    }
}
