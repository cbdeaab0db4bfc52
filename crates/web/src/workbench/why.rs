//! A plan's causes in words: the verdict, a row's chain, and how far the damage reaches.

use super::messages::place_link;
use crate::pause::run_on_latest;
use crate::session::{Session, use_session};
use crate::widgets::{bring_into_sight, html_memo};
use leptos::html;
use leptos::prelude::*;
use planlab_core::Sentence;
use planlab_views::findings::{findings, sentence, warnings};
use planlab_views::wording::verdict_tone;
use planlab_workbench::PlanReport;
use planlab_worker::requests::{ExplainRow, PlanSource};
use std::sync::Arc;

pub type PlanMemo = Memo<Option<Arc<PlanReport>>>;

/// The Playground provides this to say that it handles clicks on `data-input` buttons.
#[derive(Clone, Copy)]
pub struct InputControls;

/// Whose plan is shown.
#[derive(Clone, Copy)]
pub enum ShownPlan {
    Variant(usize),
    Imported(StoredValue<Arc<str>>),
}

impl ShownPlan {
    /// The variant whose files a place can be shown in.
    pub fn variant(self) -> Option<usize> {
        match self {
            Self::Variant(variant) => Some(variant),
            Self::Imported(_) => None,
        }
    }

    /// None while the plan on the screen is stale.
    pub fn source(self, session: Session) -> Option<PlanSource> {
        match self {
            Self::Variant(variant) => {
                let status = session.statuses[variant].read();
                status.fresh_plan()?;
                Some(PlanSource::Files(Box::new(status.input.clone()?)))
            }
            Self::Imported(text) => Some(PlanSource::Imported(text.get_value())),
        }
    }
}

#[component]
pub fn VerdictLine(plan: PlanMemo) -> impl IntoView {
    let tone = move || plan.get().map(|plan| verdict_tone(&plan).name());
    let headline = Memo::new(move |_| plan.get().map(|plan| plan.verdict.headline.clone()));
    view! { <p class="verdict" data-tone=tone>{headline}</p> }
}

#[component]
pub fn Warnings(plan: PlanMemo) -> impl IntoView {
    let has_controls = use_context::<InputControls>().is_some();
    let html = html_memo(move || Some(warnings(plan.read().as_deref()?, has_controls)));
    view! { <div inner_html=html></div> }
}

#[component]
pub fn Findings(plan: PlanMemo) -> impl IntoView {
    let html = html_memo(move || plan.read().as_deref().map(findings));
    view! { <div class="findings" inner_html=html></div> }
}

/// The chain of causes that leads from the edit to one row.
#[component]
pub fn Chain(shown: ShownPlan, row: Signal<usize>) -> impl IntoView {
    let session = use_session();
    let steps = RwSignal::new(None::<Vec<Sentence>>);
    let frame = NodeRef::<html::Div>::new();
    let question = move || {
        let (source, row) = (shown.source(session)?, row.get());
        Some(ExplainRow { source, row })
    };
    run_on_latest(question, move |question| async move {
        if let Ok(answer) = session.ask(question).await
            && steps.try_update(|it| it.replace(answer).is_none()) == Some(true)
            && let Some(detail) = frame.get_untracked().and_then(|it| it.parent_element())
        {
            bring_into_sight(detail);
        }
    });
    let step_view = move |step: &Sentence| {
        let place = shown.variant().zip(step.place.clone());
        view! {
            <li>
                <span inner_html=sentence(step).into_string()></span>
                " "
                {place.map(|(variant, place)| place_link(variant, place))}
            </li>
        }
    };
    let list = move || {
        let steps = steps.get().filter(|steps| !steps.is_empty())?;
        Some(
            view! { <ol aria-label="Chain of causes">{steps.iter().map(step_view).collect_view()}</ol> },
        )
    };
    view! { <div class="chain" node_ref=frame>{list}</div> }
}
