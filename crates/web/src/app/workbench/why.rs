//! A plan's causes in words: the verdict, a row's chain, and how far the damage reaches.

use super::messages::place_link;
use crate::advice::{Question, Source};
use crate::app::session::{Session, follow, use_session};
use crate::app::widgets::bring_into_sight;
use crate::picture::{Branch, spread};
use crate::protocol::{Planned, Request};
use crate::wording::{damage, verdict_tone};
use leptos::html;
use leptos::prelude::*;
use planlab_core::Sentence;
use std::sync::Arc;

pub type PlanMemo = Memo<Option<Arc<Planned>>>;

/// Whose plan is shown.
#[derive(Clone, Copy)]
pub enum Origin {
    Variant(usize),
    Imported(StoredValue<Arc<str>>),
}

impl Origin {
    /// The variant whose files a place can be shown in.
    pub fn variant(self) -> Option<usize> {
        match self {
            Self::Variant(variant) => Some(variant),
            Self::Imported(_) => None,
        }
    }

    /// None while the plan on the screen is stale.
    pub fn source(self, session: Session) -> Option<Source> {
        match self {
            Self::Variant(variant) => {
                let outlook = session.outlooks[variant].read();
                outlook.fresh_plan()?;
                outlook.scene.clone().map(Source::Scene)
            }
            Self::Imported(text) => Some(Source::Imported(text.get_value())),
        }
    }
}

#[component]
pub fn VerdictLine(plan: PlanMemo) -> impl IntoView {
    let tone = move || plan.get().map(|plan| verdict_tone(&plan).name());
    let headline = Memo::new(move |_| plan.get().map(|plan| plan.verdict.headline.clone()));
    view! { <p class="verdict" data-tone=tone>{headline}</p> }
}

/// That an object which was meant to go survives.
#[component]
pub fn Warnings(plan: PlanMemo) -> impl IntoView {
    let warning = |warning: &Sentence| {
        view! {
            <p class="message" data-tone="update">
                <strong>"Warning: "</strong>
                {sentence_view(warning)}
            </p>
        }
    };
    move || {
        Some(
            plan.get()?
                .verdict
                .warnings
                .iter()
                .map(warning)
                .collect_view(),
        )
    }
}

/// The rest of the verdict, and the diagram.
#[component]
pub fn Findings(plan: PlanMemo) -> impl IntoView {
    let note = |note: &Sentence| view! { <li>{sentence_view(note)}</li> };
    move || {
        let plan = plan.get()?;
        let notes = &plan.verdict.notes;
        let notes = (!notes.is_empty())
            .then(|| view! { <ul class="notes">{notes.iter().map(note).collect_view()}</ul> });
        let (roots, left_out) = spread(&plan.reach);
        let diagram = (!roots.is_empty()).then(|| {
            view! {
                <figure class="reach">
                    <figcaption>"How far it reaches"</figcaption>
                    {branches_view(roots)}
                    {(left_out != 0).then(|| view! { <p class="aside">{format!("And {left_out} more.")}</p> })}
                </figure>
            }
        });
        (notes.is_some() || diagram.is_some())
            .then(|| view! { <div class="findings">{notes}{diagram}</div> })
    }
}

fn branches_view(branches: Vec<Branch>) -> AnyView {
    let branch_view = |branch: Branch| {
        let (words, tone) = damage(&branch.block);
        let through = branch.through.map(|argument| {
            let others = branch.also_from.join(", ");
            view! {
                <p class="through">
                    "through " <code>{argument}</code>
                    {(!others.is_empty()).then(|| view! { ", and from " <code>{others}</code> })}
                </p>
            }
        });
        view! {
            <li>
                {through}
                <p class="node" data-tone=tone.name()>
                    <code>{branch.block.block}</code> " " <span>{words}</span>
                </p>
                {(!branch.onward.is_empty()).then(|| branches_view(branch.onward))}
            </li>
        }
    };
    view! { <ul>{branches.into_iter().map(branch_view).collect_view()}</ul> }.into_any()
}

/// One row's causes, from the edit on.
#[component]
pub fn Chain(origin: Origin, row: Signal<usize>) -> impl IntoView {
    let session = use_session();
    let steps = RwSignal::new(None::<Vec<Sentence>>);
    let frame = NodeRef::<html::Div>::new();
    let question = move || {
        let (source, row) = (origin.source(session)?, row.get());
        Some(Request::Advise(Question::Why { source, row }))
    };
    follow(question, move |question| async move {
        if let Ok(answer) = session.ask(question).await
            && steps.try_update(|it| it.replace(answer).is_none()) == Some(true)
            && let Some(detail) = frame.get_untracked().and_then(|it| it.parent_element())
        {
            bring_into_sight(detail);
        }
    });
    let step_view = move |step: &Sentence| {
        let place = origin.variant().zip(step.place.clone());
        view! {
            <li>{sentence_view(step)} " " {place.map(|(variant, place)| place_link(variant, place))}</li>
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

fn sentence_view(sentence: &Sentence) -> impl IntoView + use<> {
    let piece = |(text, is_code): (&str, bool)| match text.to_owned() {
        text if is_code => view! { <code>{text}</code> }.into_any(),
        text => text.into_any(),
    };
    Vec::from_iter(sentence.pieces().into_iter().map(piece))
}
