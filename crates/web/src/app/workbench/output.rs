//! Terraform's own text, coloured.

use crate::app::list::{Parting, in_parts};
use crate::app::widgets::{CopyButton, drawn};
use crate::markup::text::lines;
use leptos::prelude::*;
use std::ops::Range;
use std::sync::Arc;

const LINES: Parting = Parting {
    part_length: 25,
    drawn_whole: 1000,
};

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
    let starts = Memo::new(move |_| {
        let text = text.read();
        let mut end = 0;
        let start = |line: &str| {
            end += line.len();
            end - line.len()
        };
        Vec::from_iter(text.split_inclusive('\n').map(start))
    });
    let draw = move |range: Range<usize>| {
        let html = drawn(move || {
            let start = *starts.read().get(range.start)?;
            Some(lines(&text.read(), start, range.len()))
        });
        view! { <span class="lines" inner_html=html></span> }.into_any()
    };
    let length = Memo::new(move |_| starts.read().len());
    view! { <pre class="output">{in_parts(LINES, length, Arc::new(draw))}</pre> }
}
