//! What can be done about a plan: the repairs that the core has planned, and the Markdown.

use super::offer::{Finding, OfferDialog, focus_on};
use crate::advice::{Offer, Question, Remedy, is_repair, remedies, remedies_for_refusal};
use crate::app::pause::turns;
use crate::app::session::{Session, follow, use_session};
use crate::app::widgets::CopyButton;
use crate::protocol::{Failure, Request, Scene};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use planlab_core::Action;
use std::sync::Arc;

/// A repair costs several plans, so none is sought until the typing pauses.
const PAUSE_MILLISECONDS: u32 = 250;

/// What is worth asking about the plan on the screen.
#[derive(Clone, PartialEq)]
struct Inquiry {
    /// Another sample can come to the same scene, and its buttons have to be sought again.
    generation: u32,
    scene: Scene,
    remedies: Vec<Remedy>,
    has_changes: bool,
}

#[component]
pub fn Remedies(variant: usize, selected: RwSignal<Option<String>>) -> impl IntoView {
    let session = use_session();
    let answered = RwSignal::new(None::<Inquiry>);
    let findings = RwSignal::new(Vec::<Finding>::new());
    let markdown = RwSignal::new(String::new());
    let opened = RwSignal::new(None::<Finding>);
    let turn = turns(move || {
        session.generation.track();
        session.outlooks[variant].track();
        selected.track();
    });

    follow(
        move || Some(turn.get()),
        move |its_turn| async move {
            TimeoutFuture::new(PAUSE_MILLISECONDS).await;
            let stands = || turn.try_get_untracked() == Some(its_turn);
            let wanted = || inquiry(session, variant, selected.get_untracked().as_deref());
            let is_new = |asked: &Inquiry| answered.read_untracked().as_ref() != Some(asked);
            let Some(asked) = stands().then(wanted).flatten().filter(is_new) else {
                return;
            };
            let mut found = Vec::new();
            for remedy in &asked.remedies {
                if stands() {
                    found.extend(seek(session, &asked.scene, remedy).await);
                }
            }
            let mut text = String::new();
            if asked.has_changes && stands() {
                let question = Question::Markdown(asked.scene.clone());
                let answer = session.ask(Request::Advise(question)).await;
                text = answer.unwrap_or_default();
            }
            if stands() {
                findings.set(worth_showing(found));
                markdown.set(text);
                answered.set(Some(asked));
            }
        },
    );
    // The buttons of the last plan keep their place while this one's are sought, and do nothing.
    let is_outdated = Memo::new(move |_| {
        answered.read().as_ref().map(|it| &it.scene) != session.scenes[variant].read().as_ref()
    });
    Effect::new(move || {
        session.generation.track();
        findings.write().clear();
    });
    Effect::new(move || {
        if is_outdated.get() {
            opened.set(None);
        }
    });

    let button = move |(position, finding): (usize, Finding)| {
        let (class, name) = match finding.outcome {
            Ok(_) if position == 0 => ("button small primary", finding.remedy.name()),
            Ok(_) => ("button small", finding.remedy.name()),
            Err(_) => ("link", finding.remedy.refusal_name()),
        };
        let open = move |_| opened.set(Some(finding.clone()));
        view! { <button type="button" class=class aria-haspopup="dialog" on:click=open>{name}</button> }
    };
    let is_empty = move || findings.read().is_empty() && markdown.read().is_empty();
    view! {
        <fieldset
            class="remedies"
            aria-label="What you can do"
            disabled=is_outdated
            hidden=is_empty
        >
            {move || findings.get().into_iter().enumerate().map(button).collect_view()}
            <Show when=move || !markdown.read().is_empty()>
                <CopyButton text=markdown.into() name="Copy as Markdown" />
            </Show>
        </fieldset>
        {move || opened.get().map(|finding| view! { <OfferDialog variant finding opened /> })}
    }
}

fn inquiry(session: Session, variant: usize, selected: Option<&str>) -> Option<Inquiry> {
    let outlook = session.outlooks[variant].read_untracked();
    let scene = outlook.scene.clone()?;
    let generation = session.generation.get_untracked();
    if outlook.generation != Some(generation) {
        return None;
    }
    let plan = outlook.fresh_plan();
    let desk = session.desk.read_untracked();
    let remedies = match plan {
        // A column beyond the sample's own is a preview, with no files to write.
        _ if variant >= desk.bench.sample().variants.len() => Vec::new(),
        Some(plan) => remedies(plan, selected),
        None => {
            let world = desk.bench.side(variant)?.world.as_ref()?;
            remedies_for_refusal(outlook.messages(), world)
        }
    };
    Some(Inquiry {
        has_changes: plan.is_some_and(|it| it.rows.iter().any(|row| row.action != Action::NoOp)),
        generation,
        scene,
        remedies,
    })
}

/// None if there is nothing to repair in that way.
async fn seek(session: Session, scene: &Scene, remedy: &Remedy) -> Option<Finding> {
    let question = Question::Repair {
        scene: scene.clone(),
        remedy: remedy.clone(),
    };
    let answer: Result<Option<Arc<Offer>>, Failure> = session.ask(Request::Advise(question)).await;
    Some(Finding {
        remedy: remedy.clone(),
        outcome: answer.transpose()?,
    })
}

/// Offers come first. Beside one, only a refusal to migrate is still worth reading.
fn worth_showing(mut findings: Vec<Finding>) -> Vec<Finding> {
    if findings.iter().any(|it| it.outcome.is_ok()) {
        findings.retain(|it| it.outcome.is_ok() || matches!(it.remedy, Remedy::Migrate(_)));
    }
    findings.sort_by_key(|it| it.outcome.is_err());
    findings
}

/// A repair is a moment of the timeline, so undoing it loses nothing that was typed since.
#[component]
pub fn UndoRepair() -> impl IntoView {
    let session = use_session();
    let done = session.select(|bench| {
        let label = bench.timeline().swap_remove(bench.now());
        is_repair(&label).then_some(label)
    });
    let undo = move |_| {
        session.change_bench(|bench| bench.go_to(bench.now().saturating_sub(1)));
        focus_on("#plan-columns .view");
    };
    move || {
        done.get().map(|label| {
            view! {
                <span class="repaired">
                    {format!("{label}. ")}
                    <button type="button" class="link" on:click=undo>"Undo the repair"</button>
                </span>
            }
        })
    }
}
