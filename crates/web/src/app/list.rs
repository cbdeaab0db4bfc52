//! Lists of any length. A long one draws only its rows in and near the view.

use leptos::prelude::*;
use std::ops::Range;
use std::sync::Arc;

/// A short list is drawn whole, so that the browser can search and select all of it.
#[derive(Clone, Copy)]
pub struct Parting {
    /// Enough to fill a view. The styles guess a part's height from this.
    pub part_length: usize,
    pub drawn_whole: usize,
}

const ROWS: Parting = Parting {
    part_length: 20,
    drawn_whole: 80,
};

/// Draws items that keep their elements, and so their focus, while their content changes.
pub fn keyed_list<T>(
    items: Memo<Vec<T>>,
    key: fn(&T) -> String,
    draw: impl Fn(Memo<T>) -> AnyView + Clone + Send + Sync + 'static,
) -> AnyView
where
    T: Clone + PartialEq + Send + Sync + 'static,
{
    let draw_part = move |Part { range, .. }: Part| {
        let draw = draw.clone();
        let find = move |wanted: &str| {
            let items = items.read();
            let mut part = items.iter().take(range.end).skip(range.start);
            part.find(|item| key(item) == wanted).cloned()
        };
        let keys = move || {
            let items = items.read();
            let part = items.iter().take(range.end).skip(range.start);
            part.map(key).collect()
        };
        by_key(
            Arc::new(keys),
            Arc::new(move |its_key| {
                let first = untrack(|| find(&its_key)).expect("the key was just listed");
                // An item that has left the part is still read until its row is taken down.
                draw(Memo::new(move |last: Option<&T>| {
                    find(&its_key).unwrap_or_else(|| last.unwrap_or(&first).clone())
                }))
            }),
        )
    };
    in_parts(
        ROWS,
        Memo::new(move |_| items.read().len()),
        Arc::new(draw_part),
    )
}

/// The closures are boxed so that the page holds this code once, and not once for each list.
type Draw<T> = Arc<dyn Fn(T) -> AnyView + Send + Sync>;

fn by_key(keys: Arc<dyn Fn() -> Vec<String> + Send + Sync>, draw: Draw<String>) -> AnyView {
    view! { <For each=move || keys() key=String::clone children=move |key| draw(key) /> }.into_any()
}

pub struct Part {
    /// The last may reach past the end of the list.
    pub range: Range<usize>,
    pub is_in_view: Memo<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Distance {
    InView,
    Near,
    Far,
}

/// `draw` is given each part when site/src/list-part.ts says that it is needed.
pub fn in_parts(parting: Parting, length: Memo<usize>, draw: Draw<Part>) -> AnyView {
    let part = move |key: String| {
        let start: usize = key.parse().unwrap_or_default();
        let distance = RwSignal::new(if start == 0 {
            Distance::InView
        } else {
            Distance::Far
        });
        let is_in_view = Memo::new(move |_| distance.get() == Distance::InView);
        let is_far = Memo::new(move |_| {
            distance.get() == Distance::Far && length.get() > parting.drawn_whole
        });
        let part = move || Part {
            range: start..start + parting.part_length,
            is_in_view,
        };
        let draw = draw.clone();
        view! {
            <list-part
                class:far=is_far
                on:inview=move |_: web_sys::Event| distance.set(Distance::InView)
                on:near=move |_: web_sys::Event| distance.set(Distance::Near)
                on:far=move |_: web_sys::Event| distance.set(Distance::Far)
            >
                {move || (!is_far.get()).then(|| untrack(|| draw(part())))}
            </list-part>
        }
        .into_any()
    };
    let starts = move || {
        let starts = (0..length.get()).step_by(parting.part_length);
        starts.map(|start| start.to_string()).collect()
    };
    by_key(Arc::new(starts), Arc::new(part))
}
