//! "The plan": its tabs, and a column for each shown variant.

use super::cloud::CloudView;
use super::console::{Console, Transcript};
use super::messages::{failure_view, messages_view};
use super::output::PlanText;
use super::picture::Picture;
use super::repairs::{RepairButtons, UndoRepair};
use super::state::StateView;
use super::steps::ApplyReport;
use super::why::{ShownPlan, VerdictLine, Warnings};
use crate::pause::{change_count, has_paused};
use crate::session::use_session;
use crate::widgets::{Tab, aria, icon};
use leptos::html;
use leptos::prelude::*;
use planlab_lesson::{Style, View};
use planlab_views::wording::{NOT_GRADED, VIEWS};
use planlab_workbench::Workbench;

/// Most plans are back within a few frames. Only a slower one says that it is on its way.
const SLOW_MILLISECONDS: u32 = 400;

#[component]
pub fn PlanPanel(opening_plan: String) -> impl IntoView {
    let session = use_session();
    let shown = session.select(|workbench| workbench.shown_variants());
    let is_busy = Memo::new(move |_| !shown.read().iter().all(|it| session.is_current(*it)));
    // A CSS transition could wait too, but would cost every keystroke a frame's work.
    let has_lasted = has_paused(change_count(move || is_busy.track()), SLOW_MILLISECONDS);
    // Kept here, so that what was typed in a console outlasts the toggle and the tabs.
    let transcripts = session
        .statuses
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
            <Tab selected controls=session.id("plan-columns") on:click=move |_| session.view.set(view)>{name}</Tab>
        }
    });
    let view_name = move || Some(VIEWS.iter().find(|it| it.0 == session.view.get())?.1);
    // The plan that came with the page is true until the reader changes something.
    let opening = Workbench::new(session.samples.read_value()[0].clone());
    let shows_opening_plan = Memo::new(move |last: Option<&bool>| {
        last != Some(&false) && {
            let current = &session.drafts.read().current;
            is_busy.get()
                && session.view.get() == opening.sample().open_view
                && (&current.sample().id, current.only()) == (&opening.sample().id, opening.only())
                && !current.is_readers_work()
        }
    });
    let opening_plan =
        move || view! { <div class="opening" inner_html=opening_plan.clone()></div> };
    view! {
        <section class="plan" aria-labelledby=session.id("plan-name") data-busy=move || aria(is_busy.get())>
            <header>
                <h2 id=session.id("plan-name")>"The plan"</h2>
                <p>{NOT_GRADED}</p>
                <Flags />
                <UndoRepair />
                <span class="slow" hidden=move || !(is_busy.get() && has_lasted.get())>"Planning…"</span>
            </header>
            <div class="tabs" role="tablist" aria-label="Views">{tabs}</div>
            <div id=session.id("plan-columns") class="columns" role="tabpanel" aria-label=view_name>
                <Show when=move || !shows_opening_plan.get() fallback=opening_plan>
                    <For each=move || shown.get() key=|variant| *variant let:variant>
                        <Column variant transcript=transcripts[variant] />
                    </For>
                </Show>
            </div>
        </section>
    }
}

#[component]
fn Flags() -> impl IntoView {
    let session = use_session();
    let flags = session.select(|workbench| {
        let words = workbench.flags().iter().map(String::as_str);
        shlex::try_join(words).unwrap_or_default()
    });
    let clear = move || session.change_workbench(Workbench::clear_flags);
    view! {
        <Show when=move || !flags.read().is_empty()>
            <span class="flags">
                <code>{move || format!("terraform plan {}", flags.get())}</code>
                {icon("close", "Plan without these flags", clear)}
            </span>
        </Show>
    }
}

#[component]
fn Column(variant: usize, transcript: RwSignal<Transcript>) -> impl IntoView {
    let session = use_session();
    let status = session.statuses[variant];
    let style = session.select(move |workbench| workbench.style(variant).map(Style::name));
    let tag = session.select(move |workbench| workbench.tag(variant));
    let plan = Memo::new(move |_| status.read().plan.clone());
    let failure = Memo::new(move |_| status.read().failure.clone());
    let remarks = Memo::new(move |_| status.read().fresh_plan().map(|it| it.messages.clone()));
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
    let shown = ShownPlan::Variant(variant);
    let text = Memo::new(move |_| plan.get().map_or(String::new(), |it| it.text.clone()));
    let view = Memo::new(move |_| session.view.get());
    let is_about_the_plan = move || matches!(view.get(), View::Picture | View::Output);

    // Scrolls back to the top when the tab, the sample or the moment changes.
    let moment = session.select(|workbench| workbench.now());
    let details = NodeRef::<html::Div>::new();
    let apply = session.select(move |workbench| workbench.side(variant)?.apply.clone());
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
                    View::Picture => view! { <Picture shown plan selected /> }.into_any(),
                    View::Output => view! { <PlanText text=text.into() /> }.into_any(),
                    View::State => view! { <StateView variant /> }.into_any(),
                    View::Cloud => view! { <CloudView variant /> }.into_any(),
                    View::Console => view! { <Console variant transcript /> }.into_any(),
                }}
            </div>
            <Show when=is_about_the_plan>
                <RepairButtons variant selected />
            </Show>
        </div>
    }
}
