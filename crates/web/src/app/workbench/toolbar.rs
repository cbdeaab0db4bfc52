//! The sample picker, the toggle, Share, Reset and Apply.

use super::messages::messages_view;
use super::notices::notices_view;
use super::sheets::{Sheets, shelf_label};
use crate::app::session::use_session;
use crate::bench::Destination;
use leptos::prelude::*;
use leptos::task::spawn_local;
use planlab_lesson::Style;

// Values of the picker's options that are no samples. No sample's id has a space.
const SHELVED: &str = "shelved ";
const IN_HAND: &str = "in hand";
const REVIEW: &str = "review shelf";

#[component]
pub fn Toolbar(is_playground: bool) -> impl IntoView {
    let session = use_session();
    let sheets = Sheets::new();
    let has_styles = session.select(move |bench| {
        bench.sample().variants.len() > 1
            || bench.wants_preview()
            || is_playground && bench.uses_count()
    });
    let is_touched = session.select(|bench| bench.is_touched());
    let is_only_preview =
        session.select(|bench| bench.only().is_some_and(|it| bench.is_preview(it)));
    let obstacles = session.select(|bench| bench.obstacles().map(<[_]>::to_vec));
    let preview_note = move |obstacles: Vec<_>| {
        view! {
            <div class="notice preview">
                <p>
                    "The " <code>"for_each"</code> " side is a preview: "
                "your files, had they always been written that way. "
                    "Edit and apply on the " <code>"count"</code> " side, and it follows."
                </p>
                {messages_view(&obstacles, Some(0))}
            </div>
        }
    };
    let shown = session.select(|bench| bench.shown_variants());
    let cannot_apply = move || {
        let has_plan = |variant: &usize| session.outlooks[*variant].read().fresh_plan().is_some();
        is_only_preview.get() || !shown.read().iter().all(has_plan)
    };
    view! {
        <div class="toolbar">
            <div class="picked">
                <Picker name=if is_playground { "Template" } else { "Sample" } sheets />
                <span class="edited" hidden=move || !is_touched.get()>"edited"</span>
            </div>
            <Show when=move || has_styles.get()>
                <Toggle />
            </Show>
            <div class="actions">
                <button
                    type="button"
                    class="button"
                    title="Make a link that holds this work"
                    on:click=move |_| sheets.share(Destination::Link)
                >
                    "Share"
                </button>
                <ResetButton is_touched />
                <button
                    type="button"
                    class="button"
                    title="Carry the plan out in the simulated cloud"
                    disabled=cannot_apply
                    on:click=move |_| spawn_local(session.apply())
                >
                    "Apply"
                </button>
            </div>
        </div>
        {notices_view(sheets)}
        {sheets.view()}
        {move || obstacles.get().map(preview_note)}
    }
}

#[component]
fn Picker(name: &'static str, sheets: Sheets) -> impl IntoView {
    let session = use_session();
    let shelf_revision = Memo::new(move |_| session.desk.read().shelf_revision());
    let options = move || {
        // Each of these follows a pick that left the selection on something that is no sample.
        session.generation.track();
        shelf_revision.track();
        sheets.is_reviewing.track();
        let desk = session.desk.read_untracked();
        let (bench, loaded) = (&desk.bench, desk.bench.sample());
        let is_listed = !bench.is_from_link() && session.sample(&loaded.id).is_some();
        let mut samples = Vec::new();
        if !is_listed {
            let start = if bench.is_from_link() {
                "From a link: "
            } else {
                ""
            };
            samples.push(option(
                IN_HAND.into(),
                format!("{start}{}", loaded.title),
                true,
            ));
        }
        for sample in session.samples.read_value().iter() {
            let is_loaded = is_listed && sample.id == loaded.id;
            if sample.listed || is_loaded {
                samples.push(option(sample.id.clone(), sample.title.clone(), is_loaded));
            }
        }
        let mut shelf = Vec::new();
        for (position, bench) in desk.shelf().iter().enumerate().rev() {
            shelf.push(option(
                format!("{SHELVED}{position}"),
                shelf_label(position, bench),
                false,
            ));
        }
        if !shelf.is_empty() {
            shelf.push(option(
                REVIEW.into(),
                "Discard some of these…".into(),
                false,
            ));
            samples.push(view! { <optgroup label="Set aside">{shelf}</optgroup> }.into_any());
        }
        samples
    };
    let pick = move |event| {
        let value = event_target_value(&event);
        if let Some(position) = value.strip_prefix(SHELVED).and_then(|it| it.parse().ok()) {
            session.rearrange(|desk| desk.bring_back(position));
        } else if let Some(sample) = session.sample(&value) {
            session.load(sample);
        } else if value == REVIEW {
            sheets.review();
        }
    };
    view! { <select class="button picker" aria-label=name on:change=pick>{options}</select> }
}

fn option(value: String, label: String, is_selected: bool) -> AnyView {
    view! { <option value=value prop:selected=is_selected>{label}</option> }.into_any()
}

#[component]
fn Toggle() -> impl IntoView {
    let session = use_session();
    let only = session.select(|bench| bench.only());
    let choices = [
        (Some(0), Style::Count.name()),
        (Some(1), Style::ForEach.name()),
        (None, "side by side"),
    ];
    let radios = choices.map(|(choice, name)| {
        view! {
            <label class:code=choice.is_some()>
                <input
                    type="radio"
                    name="style"
                    prop:checked=move || only.get() == choice
                    on:change=move |_| session.change_bench(|bench| bench.show_only(choice))
                />
                {name}
            </label>
        }
    });
    view! { <div class="toggle" role="radiogroup" aria-label="Written with">{radios}</div> }
}

/// Goes back to the sample as it was loaded, and from there to where the reader started.
#[component]
fn ResetButton(is_touched: Memo<bool>) -> impl IntoView {
    let session = use_session();
    let first = StoredValue::new(session.samples.read_value()[0].clone());
    let is_start = session.select(move |bench| {
        let is_first = bench.origin().is_some() || bench.sample().id == first.read_value().id;
        is_first && !bench.is_from_link()
    });
    let reset = move |_| {
        if is_touched.get_untracked() {
            session.reset();
        } else {
            session.load(first.get_value());
        }
    };
    let title = move || match is_touched.get() {
        true => "Back to this sample as it was loaded",
        false => "Back to the first sample",
    };
    view! {
        <button
            type="button"
            class="button"
            title=title
            disabled=move || is_start.get() && !is_touched.get()
            on:click=reset
        >
            "Reset"
        </button>
    }
}
