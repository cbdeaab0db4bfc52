//! One repair, to look over before it is accepted: its diff, and the plan before and after.

use super::messages::{failure_view, messages_view};
use super::output::ColouredText;
use crate::advice::{Acceptance, Edit, Hunk, Offer, Remedy, acceptance};
use crate::app::session::{Session, use_session};
use crate::app::widgets::CopyButton;
use crate::protocol::{Change, Failure};
use crate::wording::{Tone, verdict_tone};
use leptos::ev::MouseEvent;
use leptos::html;
use leptos::prelude::*;
use planlab_core::{ChangedFile, Message, RepairIn, Severity, Summary};
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

/// What the core said to a remedy.
#[derive(Clone)]
pub struct Finding {
    pub remedy: Remedy,
    pub outcome: Result<Arc<Offer>, Failure>,
}

#[component]
pub fn OfferDialog(
    variant: usize,
    finding: Finding,
    opened: RwSignal<Option<Finding>>,
) -> impl IntoView {
    let session = use_session();
    let Finding { remedy, outcome } = finding;
    let name = remedy.name();
    let body = match &outcome {
        Ok(offer) => offer_view(&remedy, offer).into_any(),
        Err(failure) => refusal_view(variant, failure).into_any(),
    };
    let accept = outcome.ok().and_then(|offer| {
        let (class, label) = match acceptance(&offer.repair)? {
            Acceptance::Safe => ("button primary", "Accept"),
            Acceptance::CommentsOnly => ("button primary", "Add the comments"),
            Acceptance::Unchecked => ("button", "Accept: no other environment uses this code"),
        };
        let accept = move |_| accept(session, variant, &remedy, &offer);
        Some(view! { <button type="submit" class=class on:click=accept>{label}</button> })
    });
    view! { <Sheet name body actions=accept.into_any() on_close=move || _ = opened.try_set(None) /> }
}

/// A modal dialog. Any of its actions closes it, and so does a link into the editor behind it.
#[component]
pub fn Sheet(
    name: &'static str,
    body: AnyView,
    actions: AnyView,
    on_close: impl Fn() + 'static,
) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    dialog.on_load(|dialog| _ = dialog.show_modal());
    let close_for_links = move |event: MouseEvent| {
        let target: Element = event_target(&event);
        if target.matches(".message .link") == Ok(true)
            && let Some(dialog) = dialog.get_untracked()
        {
            dialog.close();
        }
    };
    view! {
        <dialog class="sheet" aria-label=name node_ref=dialog on:close=move |_| on_close()>
            <h2>{name}</h2>
            <div class="sheet-body" tabindex="0" role="group" aria-label="Details" on:click=close_for_links>
                {body}
            </div>
            <form method="dialog" class="actions">
                <button type="submit" class="button">"Close"</button>
                {actions}
            </form>
        </dialog>
    }
}

fn accept(session: Session, variant: usize, remedy: &Remedy, offer: &Offer) {
    let change = Change {
        world: offer.world.clone(),
        ..Change::default()
    };
    session.rearrange(|desk| {
        let set_aside = desk.record(remedy.done().to_owned(), &[(variant, change)]);
        desk.bench.write(variant, &offer.repair.files);
        set_aside
    });
    focus_on(".repaired button");
}

/// Gives the keyboard somewhere to be, after the button that it was on has gone.
pub fn focus_on(selector: &'static str) {
    request_animation_frame(move || {
        if let Ok(Some(element)) = document().query_selector(selector) {
            let _ = element.unchecked_into::<HtmlElement>().focus();
        }
    });
}

fn offer_view(remedy: &Remedy, offer: &Offer) -> impl IntoView + use<> {
    let Offer { repair, after, .. } = offer;
    let before = match &offer.before {
        Some(verdict) if verdict.collateral + verdict.unexplained == 0 => {
            (verdict.headline.clone(), Tone::Plain)
        }
        Some(verdict) => (verdict.headline.clone(), Tone::Destroy),
        None => ("prevent_destroy refuses it.".to_owned(), Tone::Destroy),
    };
    let after_verdict = (after.verdict.headline.clone(), verdict_tone(after));
    let files = repair.files.iter().zip(&offer.diffs);
    let is_alone = repair.environments.len() == 1;
    let commands = move |environment: &RepairIn| {
        let caption = match is_alone {
            true => "Commands, in this order".to_owned(),
            false => format!("Commands for {} only, in this order", environment.name),
        };
        let text = environment.commands.join("\n");
        (!text.is_empty()).then(|| listing(caption, text + "\n"))
    };
    let others = repair.environments.iter().skip(1).filter_map(|it| {
        Some(view! { <li>{format!("In {}, afterwards: {}", it.name, it.after?)}</li> })
    });
    let (notes, warnings): (Vec<_>, Vec<_>) =
        (repair.notes.iter().cloned()).partition(|it| it.severity == Severity::Note);
    let text = Signal::stored(after.text.clone());
    view! {
        <p>{remedy.purpose()}</p>
        {messages_view(&warnings, None)}
        <div class="before-after">
            {stage("Before", repair.before, before)}
            {stage("After", Some(after.summary), after_verdict)}
        </div>
        {(!is_alone).then(|| view! { <ul class="notes">{others.collect_view()}</ul> })}
        {files.map(|(file, hunks)| diff_view(file, hunks)).collect_view()}
        {repair.environments.iter().map(commands).collect_view()}
        <details>
            <summary>"Terraform's output after the repair"</summary>
            <ColouredText text />
        </details>
        {notes_view(&notes)}
    }
}

fn refusal_view(variant: usize, failure: &Failure) -> impl IntoView + use<> {
    let place = match failure {
        Failure::Refused(messages) => messages.iter().find_map(|it| it.place.as_ref()),
        Failure::Trouble(_) => None,
    };
    let line = place.map(|place| place.source_line.trim().to_owned());
    view! {
        <p>"This repair is not offered, and nothing was changed."</p>
        {failure_view(failure, Some(variant))}
        {line.map(|line| view! {
            <figure class="listing"><figcaption>"In the way"</figcaption><pre>{line}</pre></figure>
        })}
    }
}

fn stage(
    name: &'static str,
    summary: Option<Summary>,
    (verdict, tone): (String, Tone),
) -> impl IntoView {
    view! {
        <div role="group" aria-label=name>
            <h3>{name}</h3>
            <p class="counts">
                {summary.map_or("There is no plan.".to_owned(), |summary| summary.to_string())}
            </p>
            <p class="ruling" data-tone=tone.name()>{verdict}</p>
        </div>
    }
}

fn diff_view(file: &ChangedFile, hunks: &[Hunk]) -> impl IntoView + use<> {
    let line = |(edit, text): &(Edit, String)| match edit {
        Edit::Removed => view! { <del>{format!("- {text}")}</del> }.into_any(),
        Edit::Added => view! { <ins>{format!("+ {text}")}</ins> }.into_any(),
        Edit::Kept => view! { <span>{format!("  {text}")}</span> }.into_any(),
    };
    let hunk = |hunk: &Hunk| view! { <pre>{hunk.iter().map(line).collect_view()}</pre> };
    view! {
        <figure class="listing">
            <figcaption>
                <code>{file.path.clone()}</code>
                {file.before.is_none().then(|| view! { " " <span class="tag">"new"</span> })}
            </figcaption>
            {hunks.iter().map(hunk).collect_view()}
        </figure>
    }
}

/// Text to take elsewhere.
pub fn listing(caption: String, text: String) -> impl IntoView {
    view! {
        <figure class="listing">
            <figcaption>{caption} <CopyButton text=Signal::stored(text.clone()) /></figcaption>
            <pre>{text.trim().to_owned()}</pre>
        </figure>
    }
}

pub fn notes_view(notes: &[Message]) -> impl IntoView + use<> {
    let note = |note: &Message| {
        let hint = note.hint.as_deref().unwrap_or_default();
        view! {
            <li><strong>{format!("{}. ", note.summary)}</strong>{format!("{} {hint}", note.detail)}</li>
        }
    };
    view! { <ul class="notes">{notes.iter().map(note).collect_view()}</ul> }
}
