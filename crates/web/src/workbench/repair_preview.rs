//! One repair, to look over before it is accepted: its diff, and the plan before and after.

use super::messages::{failure_view, messages_view};
use super::output::ColouredText;
use crate::browser::closest;
use crate::session::{Session, use_session};
use crate::widgets::CopyButton;
use leptos::ev::MouseEvent;
use leptos::html;
use leptos::prelude::*;
use planlab_core::{ChangedFile, Message, RepairIn, Severity, Summary};
use planlab_views::wording::{Tone, verdict_tone};
use planlab_workbench::{Acceptance, ActionOutcome, Failure, RepairKind, acceptance};
use planlab_worker::requests::{Edit, Hunk, RepairPreview};
use std::sync::Arc;

/// One kind of repair: its preview, or why it is refused.
#[derive(Clone)]
pub struct RepairOption {
    pub kind: RepairKind,
    pub outcome: Result<Arc<RepairPreview>, Failure>,
}

#[component]
pub fn RepairDialog(
    variant: usize,
    option: RepairOption,
    opened: RwSignal<Option<RepairOption>>,
) -> impl IntoView {
    let session = use_session();
    let RepairOption { kind, outcome } = option;
    let name = kind.name();
    let body = match &outcome {
        Ok(preview) => preview_view(&kind, preview).into_any(),
        Err(failure) => refusal_view(variant, failure).into_any(),
    };
    let accept = outcome.ok().and_then(|preview| {
        let (class, label) = match acceptance(&preview.repair)? {
            Acceptance::Safe => ("button primary", "Accept"),
            Acceptance::CommentsOnly => ("button primary", "Add the comments"),
            Acceptance::Unchecked => ("button", "Accept: no other environment uses this code"),
        };
        let accept = move |_| accept(session, variant, &kind, &preview);
        Some(view! { <button type="submit" class=class on:click=accept>{label}</button> })
    });
    view! { <Dialog name body actions=accept.into_any() on_close=move || _ = opened.try_set(None) /> }
}

/// A modal dialog. Any of its actions closes it, and so does a link into the editor behind it.
#[component]
pub fn Dialog(
    name: &'static str,
    body: AnyView,
    actions: AnyView,
    on_close: impl Fn() + 'static,
) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    dialog.on_load(|dialog| _ = dialog.show_modal());
    let close_for_links = move |event: MouseEvent| {
        if closest(&event, ".message .link").is_some()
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

fn accept(session: Session, variant: usize, kind: &RepairKind, preview: &RepairPreview) {
    let change = ActionOutcome {
        world: preview.world.clone(),
        ..ActionOutcome::default()
    };
    session.change_drafts(|drafts| {
        let set_aside = drafts.record(kind.done().to_owned(), &[(variant, change)]);
        drafts.current.write(variant, &preview.repair.files);
        set_aside
    });
    session.focus_on(".repaired button");
}

fn preview_view(kind: &RepairKind, preview: &RepairPreview) -> impl IntoView + use<> {
    let RepairPreview { repair, after, .. } = preview;
    let before = match &preview.before {
        Some(verdict) if verdict.collateral + verdict.unexplained == 0 => {
            (verdict.headline.clone(), Tone::Plain)
        }
        Some(verdict) => (verdict.headline.clone(), Tone::Destroy),
        None => ("prevent_destroy refuses it.".to_owned(), Tone::Destroy),
    };
    let after_verdict = (after.verdict.headline.clone(), verdict_tone(after));
    let files = repair.files.iter().zip(&preview.diffs);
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
        <p>{kind.purpose()}</p>
        {messages_view(&warnings, None)}
        <div class="before-after">
            {summary_view("Before", repair.before, before)}
            {summary_view("After", Some(after.summary), after_verdict)}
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
        Failure::NoAnswer(_) => None,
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

fn summary_view(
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

/// A block of text with a caption and a Copy button.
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
