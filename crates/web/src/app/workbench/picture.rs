//! A plan as a row for each address: the object that exists, beside the one now wanted.

use super::comparison::ThreeColumns;
use super::messages::place_link;
use super::why::{Chain, Findings, Origin, PlanMemo};
use crate::app::list::keyed_list;
use crate::app::widgets::{Detail, aria, attribute_button, badge};
use crate::picture::{Entry, entries, names, without_type};
use crate::wording::{Tone, cause, moved_from, row_badge, tier_note};
use leptos::prelude::*;
use planlab_core::{Action, ChangedAttribute, Role, Row, Tier};

/// A longer type name gets a line of its own above the first rows.
const SHORT_TYPE: usize = 16;
/// Longer values are left to the three columns, which lay them out.
const SHORT_VALUES: usize = 110;
/// Under more rows than this, the findings would never be seen, so they come first.
const SHORT_PLAN: usize = 16;

/// A line's height over the width that a slide crosses, which is near enough to aim its arrowhead.
const SLIDE_SLOPE: f32 = 0.9;

/// `selected` is an address.
#[component]
pub fn Picture(
    origin: Origin,
    plan: PlanMemo,
    selected: RwSignal<Option<String>>,
) -> impl IntoView {
    let entries = Memo::new(move |_| plan.get().map(|it| entries(&it)).unwrap_or_default());
    let open_line = Memo::new(move |_| {
        let (address, entries) = (selected.get()?, entries.read());
        entries.iter().position(|it| it.row.address == address)
    });
    let has_slides = move || entries.read().iter().any(|it| it.slide.is_some());
    let draw = move |entry: Memo<Entry>| {
        let resource_type = StoredValue::new(entry.read_untracked().row.resource_type.clone());
        let is_long = resource_type.read_value().len() > SHORT_TYPE;
        view! {
            <Show when=move || entry.read().is_first_of_type>
                <div class="picture-heading" class:long=is_long class:later=move || entry.read().line != 0>
                    <span class="type">{resource_type.get_value()}</span>
                    <span class="exists" aria-hidden="true">"exists"</span>
                    <span class="wanted" aria-hidden="true">"wanted"</span>
                </div>
            </Show>
            <PictureRow origin entry selected open_line />
        }
        .into_any()
    };
    view! {
        <div class="drawing" class:long=move || SHORT_PLAN.lt(&entries.read().len())>
            <div class="picture" class:slides=has_slides>
                {keyed_list(entries, |entry| identity(&entry.row), draw)}
            </div>
            <Findings plan />
        </div>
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
fn PictureRow(
    origin: Origin,
    entry: Memo<Entry>,
    selected: RwSignal<Option<String>>,
    open_line: Memo<Option<usize>>,
) -> impl IntoView {
    let address = StoredValue::new(entry.read_untracked().row.address.clone());
    let is_selected = Memo::new(move |_| *selected.read() == Some(address.get_value()));
    let select = move |_| selected.set((!is_selected.get_untracked()).then(|| address.get_value()));
    // An open row pushes the next ones down, where an arrow would miss them.
    let slide = Memo::new(move |_| {
        let (line, by) = (entry.read().line, entry.read().slide?);
        let target = line.saturating_add_signed(by);
        let crossed = line.min(target)..line.max(target);
        let is_cut = open_line.get().is_some_and(|open| crossed.contains(&open));
        (!is_cut).then_some(by)
    });
    let comparison = move |variant| {
        let resource_type = entry.read_untracked().row.resource_type.clone();
        view! { <ThreeColumns variant address=address.get_value() resource_type /> }
    };
    view! {
        <button
            type="button"
            class="picture-row"
            data-address=address.get_value()
            aria-expanded=move || aria(is_selected.get())
            on:click=select
        >
            {move || cells(entry.get())}
            {move || slide.get().map(slide_arrow)}
        </button>
        <Show when=move || is_selected.get()>
            <Detail>
                {move || headline(origin, &entry.read().row)}
                <Chain origin row=Signal::derive(move || entry.read().index) />
                {move || changes(entry.get().row)}
                {origin.variant().map(comparison)}
            </Detail>
        </Show>
    }
}

fn cells(entry: Entry) -> impl IntoView {
    let Entry { row, mark, .. } = entry;
    let (sign, word, tone) = row_badge(&row);
    let is_collateral = mark.role == Role::Collateral;
    let tone = if is_collateral {
        Tone::Collateral
    } else {
        tone
    };
    let (old_tone, new_tone) = match row.action {
        Action::Create | Action::Read => (Tone::Plain, tone),
        Action::NoOp => (Tone::Plain, Tone::Plain),
        _ => (tone, Tone::Plain),
    };
    let origin =
        moved_from(&row).map(|it| format!("from {}", without_type(it, &row.resource_type)));
    let origin = origin.or(row.importing.as_ref().map(|id| format!("import of {id}")));
    let (exists, wanted) = names(&row);
    let survives = mark.removed && row.action == Action::Update;
    let (word, remark) = if survives {
        ("changed in place, and", Some("survives".to_owned()))
    } else {
        (word, mark.cause)
    };
    let aside = entry.wanted_at.map(|at| format!("now wanted at {at}"));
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
            {match remark {
                Some(cause) => view! {
                    <span class="badge" data-tone=tone.name()>
                        <span class="sign" aria-hidden="true">{sign}</span>
                        <span class="verb">{word} " "</span>
                        {cause}
                    </span>
                }
                .into_any(),
                None => badge((sign, word, tone)).into_any(),
            }}
            {(row.tier == Tier::Unknown && row.action == Action::Update)
                .then(|| view! { <span class="origin">"or replaced"</span> })}
            {aside.or(cause(&row)).map(|cause| view! { " " <span class="cause">{cause}</span> })}
        </span>
    }
}

/// From this row's object to the row, `by` lines down, that now asks for it.
fn slide_arrow(by: isize) -> impl IntoView {
    let end = format!("{}%", 50 + 100 * by);
    let turn = (by as f32 * SLIDE_SLOPE).atan().to_degrees();
    let turn = format!("rotate({})", turn as isize);
    view! {
        <svg class="slide" aria-hidden="true">
            <line x1="0" y1="50%" x2="100%" y2=end.clone()></line>
            <svg x="100%" y=end>
                <path d="M-5 -3.5 0 0-5 3.5" transform=turn></path>
            </svg>
        </svg>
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

fn headline(origin: Origin, row: &Row) -> impl IntoView + use<> {
    let address = view! { <code>{row.address.clone()}</code> };
    let words = match row_badge(row) {
        (_, word, Tone::Quiet) => view! { {address} {format!(" is {word}.")} }.into_any(),
        (_, word, _) => view! { "Why is " {address} {format!(" {word}?")} }.into_any(),
    };
    let place = origin.variant().zip(row.place.clone());
    view! {
        <p class="headline">
            <strong>{words}</strong>
            " "
            {place.map(|(variant, place)| place_link(variant, place))}
        </p>
    }
}

fn changes(row: Row) -> impl IntoView {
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
        {(!row.changed.is_empty()).then(|| view! { <ul class="changes">{changes}</ul> })}
        {tier_note(row.tier).map(|note| view! { <p class="aside">{note}</p> })}
    }
}
