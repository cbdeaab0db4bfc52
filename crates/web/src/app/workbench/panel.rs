//! "The plan": its tabs, and a column for each shown variant.

use super::cloud::CloudView;
use super::console::{Console, Transcript};
use super::messages::{failure_view, messages_view};
use super::output::PlanText;
use super::picture::Picture;
use super::remedies::{Remedies, UndoRepair};
use super::state::StateView;
use super::steps::ApplyReport;
use super::why::{Origin, VerdictLine, Warnings};
use crate::app::pause::{has_paused, turns};
use crate::app::session::use_session;
use crate::app::widgets::{Tab, aria};
use leptos::html;
use leptos::prelude::*;
use planlab_lesson::{Style, View};

/// Most plans are back within a few frames. Only a slower one says that it is on its way.
const SLOW_MILLISECONDS: u32 = 400;

const VIEWS: [(View, &str); 5] = [
    (View::Picture, "Picture"),
    (View::Output, "Terraform output"),
    (View::State, "State"),
    (View::Cloud, "Cloud"),
    (View::Console, "Console"),
];

#[component]
pub fn PlanPanel() -> impl IntoView {
    let session = use_session();
    let shown = session.select(|bench| bench.shown_variants());
    let is_busy = Memo::new(move |_| !shown.read().iter().all(|it| session.is_current(*it)));
    // A CSS transition could wait too, but would cost every keystroke a frame's work.
    let has_lasted = has_paused(turns(move || is_busy.track()), SLOW_MILLISECONDS);
    // Kept here, so that what was typed in a console outlasts the toggle and the tabs.
    let transcripts = session
        .outlooks
        .map(|_| RwSignal::new(Transcript::default()));
    Effect::new(move || {
        session.generation.track();
        for transcript in transcripts {
            transcript.write().clear_screen();
        }
    });
    let tabs = VIEWS.map(|(view, name)| {
        let selected = Signal::derive(move || session.view.get() == view);
        view! {
            <Tab selected controls="plan-columns" on:click=move |_| session.view.set(view)>{name}</Tab>
        }
    });
    let view_name = move || {
        VIEWS
            .iter()
            .find(|it| it.0 == session.view.get())
            .map(|it| it.1)
    };
    view! {
        <section class="plan" aria-labelledby="plan-name" data-busy=move || aria(is_busy.get())>
            <header>
                <h2 id="plan-name">"The plan"</h2>
                <p>"Nothing here is graded. Change anything, or nothing."</p>
                <Flags />
                <UndoRepair />
                <span class="slow" hidden=move || !(is_busy.get() && has_lasted.get())>"Planning…"</span>
            </header>
            <div class="tabs" role="tablist" aria-label="Views">{tabs}</div>
            <div id="plan-columns" class="columns" role="tabpanel" aria-label=view_name>
                <For each=move || shown.get() key=|variant| *variant let:variant>
                    <Column variant transcript=transcripts[variant] />
                </For>
            </div>
        </section>
    }
}

#[component]
fn Flags() -> impl IntoView {
    let session = use_session();
    let flags = session.select(|bench| {
        let words = bench.flags().iter().map(String::as_str);
        shlex::try_join(words).unwrap_or_default()
    });
    view! {
        <Show when=move || !flags.read().is_empty()>
            <span class="flags">
                <code>{move || format!("terraform plan {}", flags.get())}</code>
                <button
                    type="button"
                    class="close"
                    aria-label="Plan without these flags"
                    title="Plan without these flags"
                    on:click=move |_| session.change_bench(|bench| bench.clear_flags())
                >
                    "×"
                </button>
            </span>
        </Show>
    }
}

#[component]
fn Column(variant: usize, transcript: RwSignal<Transcript>) -> impl IntoView {
    let session = use_session();
    let outlook = session.outlooks[variant];
    let style = session.select(move |bench| bench.style(variant).map(Style::name));
    let tag = session.select(move |bench| bench.tag(variant));
    let plan = Memo::new(move |_| outlook.read().plan.clone());
    let failure = Memo::new(move |_| outlook.read().failure.clone());
    let remarks = Memo::new(move |_| outlook.read().fresh_plan().map(|it| it.messages.clone()));
    let is_stale = Memo::new(move |_| failure.read().is_some() && plan.read().is_some());
    let summary = move || match &*plan.read() {
        Some(plan) => plan.summary.to_string(),
        None if failure.read().is_some() => "There is no plan.".to_owned(),
        None => "Planning…".to_owned(),
    };
    let selected = RwSignal::new(None);
    Effect::new(move || {
        session.generation.track();
        selected.set(None);
    });
    let origin = Origin::Variant(variant);
    let text = Memo::new(move |_| {
        plan.read()
            .as_ref()
            .map(|it| it.text.clone())
            .unwrap_or_default()
    });
    let view = Memo::new(move |_| session.view.get());
    let is_about_the_plan = move || matches!(view.get(), View::Picture | View::Output);

    // Another view, another sample or another moment is read from its top.
    let moment = session.select(|bench| bench.now());
    let details = NodeRef::<html::Div>::new();
    let apply = session.select(move |bench| bench.side(variant)?.apply.clone());
    Effect::new(move || {
        session.generation.track();
        apply.track();
        moment.track();
        if view.get() != View::Console
            && let Some(details) = details.get_untracked()
        {
            details.scroll_to_with_x_and_y(0.0, 0.0);
        }
    });

    view! {
        <div class="column" class:stale=is_stale role="group" aria-label=style>
            <div class="outcome" role="status">
                <p class="summary-line">
                    {move || tag.get().map(|name| view! { <span class="tag">{name}</span> " " })}
                    <span class="summary">{summary}</span>
                </p>
                <VerdictLine plan />
                <Show when=move || is_stale.get()>
                    <p class="stale-mark">"Stale: this is the last plan that worked."</p>
                </Show>
            </div>
            <div class="problems" aria-live="polite" tabindex=move || failure.read().is_some().then_some("0")>
                {move || failure.get().map(|failure| failure_view(&failure, Some(variant)))}
            </div>
            <div class="view" tabindex="0" role="group" aria-label="Details" node_ref=details>
                <Show when=move || view.get() != View::Console>
                    <ApplyReport variant apply />
                </Show>
                <Show when=is_about_the_plan>
                    <Warnings plan />
                    {move || remarks.get().map(|messages| messages_view(&messages, Some(variant)))}
                </Show>
                {move || match view.get() {
                    View::Picture => view! { <Picture origin plan selected /> }.into_any(),
                    View::Output => view! { <PlanText text=text.into() /> }.into_any(),
                    View::State => view! { <StateView variant /> }.into_any(),
                    View::Cloud => view! { <CloudView variant /> }.into_any(),
                    View::Console => view! { <Console variant transcript /> }.into_any(),
                }}
            </div>
            <Show when=is_about_the_plan>
                <Remedies variant selected />
            </Show>
        </div>
    }
}
