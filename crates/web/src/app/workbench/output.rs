//! Terraform's own text, coloured.

use crate::app::list::{Parting, in_parts};
use crate::app::widgets::CopyButton;
use crate::output::{Line, read_lines};
use crate::wording::Tone;
use leptos::prelude::*;
use std::ops::Range;
use std::sync::Arc;

const LINES: Parting = Parting {
    part_length: 50,
    drawn_whole: 1000,
};
const FORCES: &str = "# forces replacement";

#[component]
pub fn PlanText(text: Signal<String>) -> impl IntoView {
    view! {
        <Show when=move || !text.read().is_empty()>
            <p class="caption">
                <CopyButton text />
                <span class="aside">"As Terraform prints it."</span>
            </p>
            <ColouredText text />
        </Show>
    }
}

#[component]
pub fn ColouredText(text: Signal<String>) -> impl IntoView {
    let text = Memo::new(move |_| text.read().trim_start_matches('\n').to_owned());
    let draw = move |range: Range<usize>| {
        let lines = move || {
            let text = text.read();
            let lines = read_lines(&text).take(range.end).skip(range.start);
            lines.map(line_view).collect_view()
        };
        lines.into_any()
    };
    let length = Memo::new(move |_| text.read().lines().count());
    view! { <pre class="output">{in_parts(LINES, length, Arc::new(draw))}</pre> }
}

fn line_view(line: Line<'_>) -> impl IntoView + use<> {
    let (text, forces) = match line.text.strip_suffix(FORCES) {
        Some(text) => (text, true),
        None => (line.text, false),
    };
    let name = line
        .mention
        .as_ref()
        .map_or(line.sign_end..line.sign_end, |it| it.bytes.clone());
    // A new resource has dozens of attributes; Tab stops only at those that explain a change.
    let is_tab_stop =
        forces || (line.tone == Tone::Update && !text.ends_with("(known after apply)"));
    let button = line.mention.map(|mention| {
        view! {
            <button
                type="button"
                class="attribute"
                tabindex=(!is_tab_stop).then_some("-1")
                data-type=mention.resource_type.to_owned()
                data-attribute=mention.attribute
            >
                {text[name.clone()].to_owned()}
            </button>
        }
    });
    view! {
        <span class="line" class:heading=line.is_heading data-tone=line.tone.name()>
            {(name.start != 0).then(|| view! { <span class="sign">{text[..name.start].to_owned()}</span> })}
            {button}
            {format!("{}{}", &text[name.end..], if forces { "" } else { "\n" })}
            {forces.then(|| view! { <mark>{FORCES}</mark> "\n" })}
        </span>
    }
}
