//! A plan as a row for each address: the object that exists, beside the one now wanted.

use super::comparison::ThreeColumns;
use super::messages::place_link;
use crate::widgets::{Detail, aria, attribute_button, badge, keyed_list};
use leptos::prelude::*;
use planlab_core::{Action, ChangedAttribute, Row, Tier};
use planlab_web::picture::{Entry, by_type, names};
use planlab_web::protocol::Planned;
use planlab_web::wording::{Tone, cause, moved_from, row_badge, tier_note};
use std::sync::Arc;

/// A longer type name gets a line of its own above the first rows.
const SHORT_TYPE: usize = 16;
/// Longer values are left to the three columns, which lay them out.
const SHORT_VALUES: usize = 110;

#[component]
pub fn Picture(variant: usize, plan: Memo<Option<Arc<Planned>>>) -> impl IntoView {
    let selected = RwSignal::new(None::<String>);
    let entries = Memo::new(move |_| plan.get().map(|it| by_type(&it.rows)).unwrap_or_default());
    let draw = move |entry: Memo<Entry>| {
        let row = Memo::new(move |_| entry.get().0);
        let resource_type = StoredValue::new(row.read_untracked().resource_type.clone());
        let is_long = resource_type.read_value().len() > SHORT_TYPE;
        view! {
            <Show when=move || entry.read().1>
                <div class="picture-heading" class:long=is_long>
                    <span class="type">{resource_type.get_value()}</span>
                    <span class="exists" aria-hidden="true">"exists"</span>
                    <span class="wanted" aria-hidden="true">"wanted"</span>
                </div>
            </Show>
            <PictureRow variant row selected />
        }
        .into_any()
    };
    view! {
        <div class="picture">{keyed_list(entries, |(row, _)| identity(row), draw)}</div>
        <Show when=move || plan.read().is_some() && entries.read().is_empty()>
            <p class="aside">"This plan has no resources in it."</p>
        </Show>
    }
}

/// A deposed object shares its address with the one that took its place.
fn identity(row: &Row) -> String {
    format!("{} {}", row.address, row.id.as_deref().unwrap_or_default())
}

#[component]
fn PictureRow(variant: usize, row: Memo<Row>, selected: RwSignal<Option<String>>) -> impl IntoView {
    let address = StoredValue::new(row.read_untracked().address.clone());
    let is_selected = Memo::new(move |_| *selected.read() == Some(address.get_value()));
    let select = move |_| selected.set((!is_selected.get_untracked()).then(|| address.get_value()));
    view! {
        <button
            type="button"
            class="picture-row"
            data-address=address.get_value()
            aria-expanded=move || aria(is_selected.get())
            on:click=select
        >
            {move || cells(row.get())}
        </button>
        <Show when=move || is_selected.get()>
            <Detail>
                {move || reasons(variant, row.get())}
                <ThreeColumns
                    variant
                    address=address.get_value()
                    resource_type=row.read_untracked().resource_type.clone()
                />
            </Detail>
        </Show>
    }
}

fn cells(row: Row) -> impl IntoView {
    let (_, _, tone) = row_badge(&row);
    let (old_tone, new_tone) = match row.action {
        Action::Create | Action::Read => (Tone::Plain, tone),
        Action::DeleteThenCreate | Action::CreateThenDelete => (tone, Tone::Create),
        Action::NoOp => (Tone::Plain, Tone::Plain),
        _ => (tone, tone),
    };
    let (exists, wanted) = names(&row);
    let origin = moved_from(&row).map(|previous| {
        format!(
            "from {}",
            previous.replace(&format!("{}.", row.resource_type), "")
        )
    });
    let origin = origin.or(row.importing.as_ref().map(|id| format!("import of {id}")));
    view! {
        <span class="address">
            {(!row.module.is_empty())
                .then(|| view! { <span class="module">{row.module.clone()} " "</span> })}
            {row.name.clone()}
            {origin.map(|origin| view! { " " <span class="origin">{origin}</span> })}
        </span>
        {chip("exists", exists, old_tone)}
        <span class="relation" class:same=row.action == Action::NoOp aria-hidden="true"></span>
        {chip("wanted", wanted, new_tone)}
        <span class="action">
            {badge(row_badge(&row))}
            {(row.tier == Tier::Unknown && row.action == Action::Update)
                .then(|| view! { <span class="origin">"or replaced"</span> })}
            {cause(&row).map(|cause| view! { " " <span class="cause">{cause}</span> })}
        </span>
    }
}

fn chip(side: &'static str, label: Option<String>, tone: Tone) -> impl IntoView {
    let tone = if label.is_some() { tone } else { Tone::Quiet };
    view! {
        <span class="chip" data-tone=tone.name()>
            <span class="unseen">{format!(" {side}: ")}</span>
            {label.clone().unwrap_or_else(|| "none".to_owned())}
        </span>
    }
}

fn reasons(variant: usize, row: Row) -> impl IntoView {
    let change = |change: ChangedAttribute| {
        let values = format!("{} -> {}", change.before, change.after);
        let values = if values.len() <= SHORT_VALUES {
            values
        } else {
            "changes".to_owned()
        };
        view! {
            <li>
                {attribute_button(&row.resource_type, &change.attribute)}
                " "
                <code class="values">{values}</code>
                " "
                {change.forces_replacement.then(|| badge(("", "forces replacement", Tone::Destroy)))}
            </li>
        }
    };
    let changes = row.changed.iter().cloned().map(change).collect_view();
    view! {
        <p class="headline">
            <strong><code>{row.address.clone()}</code></strong>
            " "
            {row.place.clone().map(|place| place_link(variant, place))}
        </p>
        {row.reason.clone().map(|reason| view! { <p>{reason}</p> })}
        {(!row.changed.is_empty()).then(|| view! { <ul class="changes">{changes}</ul> })}
        {tier_note(row.tier).map(|note| view! { <p class="aside">{note}</p> })}
    }
}
