//! The sample picker, the toggle, Reset and Apply, and the notice under them.

use super::failure_view;
use super::messages::messages_view;
use crate::session::{Notice, use_session};
use leptos::prelude::*;
use leptos::task::spawn_local;
use planlab_lesson::Style;
use planlab_web::desk::Desk;

/// Starts the value of a picker option that stands for work on the shelf. No sample id has a space.
const SHELVED: &str = "shelved ";

#[component]
pub fn Toolbar(is_playground: bool) -> impl IntoView {
    let session = use_session();
    let has_styles = session.select(move |bench| match is_playground {
        true => bench.uses_count() || bench.wants_preview(),
        false => bench.sample().variants.len() > 1,
    });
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
            <Picker name=if is_playground { "Template" } else { "Sample" } />
            <Show when=move || has_styles.get()>
                <Toggle />
            </Show>
            <div class="actions">
                <ResetButton />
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
        <div class="notices" role="status">{move || session.notice.get().map(notice_view)}</div>
        {move || obstacles.get().map(preview_note)}
    }
}

#[component]
fn Picker(name: &'static str) -> impl IntoView {
    let session = use_session();
    let loaded = session.select(|bench| bench.sample().id.clone());
    let shelved = Memo::new(move |_| {
        let desk = session.desk.read();
        let titles = desk
            .shelf()
            .iter()
            .map(|bench| bench.sample().title.clone());
        titles.collect::<Vec<_>>()
    });
    let unlisted =
        session.select(|bench| Some(bench.sample().clone()).filter(|_| bench.origin().is_some()));
    let own = move || {
        session.generation.track();
        let sample = unlisted.get()?;
        Some(
            view! { <option value=sample.id.clone() prop:selected=true>{sample.title.clone()}</option> },
        )
    };
    let samples = session.samples.get_value().into_iter().map(|sample| {
        let (id, listed) = (sample.id.clone(), sample.listed);
        let is_loaded = Signal::derive(move || {
            // Picking shelved work of the loaded sample moves the selection, but not `loaded`.
            session.generation.track();
            *loaded.read() == id
        });
        move || {
            let selected = is_loaded.get();
            (listed || selected).then(|| view! {
                <option value=sample.id.clone() prop:selected=selected>{sample.title.clone()}</option>
            })
        }
    });
    let shelf = move || {
        let options = shelved
            .get()
            .into_iter()
            .enumerate()
            .rev()
            .map(|(position, title)| {
                let label = format!("Your edit {}: {title}", position + 1);
                view! { <option value=format!("{SHELVED}{position}")>{label}</option> }
            });
        (options.len() > 0)
            .then(|| view! { <optgroup label="Set aside">{options.collect_view()}</optgroup> })
    };
    let pick = move |event| {
        let value = event_target_value(&event);
        if let Some(position) = value.strip_prefix(SHELVED).and_then(|it| it.parse().ok()) {
            session.rearrange(|desk| desk.bring_back(position));
        } else if let Some(sample) = session.sample(&value) {
            session.load(sample);
        }
    };
    view! {
        <select class="button picker" aria-label=name on:change=pick>
            {own}
            {samples.collect_view()}
            {shelf}
        </select>
    }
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
fn ResetButton() -> impl IntoView {
    let session = use_session();
    let first = StoredValue::new(session.samples.read_value()[0].clone());
    let is_touched = session.select(|bench| bench.is_touched());
    let is_start = session.select(move |bench| {
        bench.origin().is_some() || bench.sample().id == first.read_value().id
    });
    let reset = move |_| {
        if is_touched.get_untracked() {
            session.rearrange(Desk::reset);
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

fn notice_view(notice: Notice) -> impl IntoView {
    let session = use_session();
    let bring_back =
        move |_| session.rearrange(|desk| desk.bring_back(desk.shelf().len().saturating_sub(1)));
    let dismiss = move |_| session.notice.set(None);
    let content = match notice {
        Notice::SetAside => view! {
            <p>
                "Your work was set aside, and is in the drop-down list. "
                <button type="button" class="link" on:click=bring_back>"Bring it back"</button>
            </p>
        }
        .into_any(),
        Notice::NothingToApply => {
            view! { <p>"There is nothing to apply: the cloud already matches the configuration."</p> }
                .into_any()
        }
        Notice::Failed(failure) => failure_view(&failure, Some(0).filter(|_| session.desk.read_untracked().bench.is_preview(1))),
    };
    view! {
        <div class="notice">
            {content}
            <button type="button" class="close" aria-label="Dismiss" on:click=dismiss>
                "×"
            </button>
        </div>
    }
}
