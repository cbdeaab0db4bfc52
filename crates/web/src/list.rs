//! Lists of any length. A long one draws only its rows in and near the view.

use leptos::html;
use leptos::prelude::*;
use std::ops::Range;
use std::sync::Arc;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlElement, IntersectionObserver, IntersectionObserverEntry};

/// A short list is drawn whole, so that the browser can search and select all of it.
#[derive(Clone, Copy)]
pub struct ListLayout {
    /// Enough to fill a view. The styles guess a part's height from this.
    pub part_length: usize,
    pub drawn_whole: usize,
}

const ROWS: ListLayout = ListLayout {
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
    /// The positions of its rows. The last part may reach past the end of the list.
    pub range: Range<usize>,
    pub is_in_view: Memo<bool>,
}

/// Calls `draw` for each part when it is needed.
pub fn in_parts(layout: ListLayout, length: Memo<usize>, draw: Draw<Part>) -> AnyView {
    let in_view = RwSignal::new(vec![0]);
    let observer = StoredValue::new_local(watch_parts(in_view));
    on_cleanup(move || _ = observer.try_with_value(IntersectionObserver::disconnect));
    let part = move |key: String| {
        let start: usize = key.parse().unwrap_or_default();
        let is_in_view = Memo::new(move |_| in_view.read().contains(&start));
        let element = NodeRef::<html::Custom<&str>>::new();
        let is_far = Memo::new(move |_| {
            let neighbours = start.saturating_sub(layout.part_length)..=start + layout.part_length;
            let is_near = in_view.read().iter().any(|it| neighbours.contains(it));
            length.get() > layout.drawn_whole
                && !is_near
                && element.get_untracked().is_none_or(|it| release(&it))
        });
        element.on_load(move |element| observer.with_value(|it| it.observe(&element)));
        let part = move || Part {
            range: start..start + layout.part_length,
            is_in_view,
        };
        let draw = draw.clone();
        let rows = move || (!is_far.get()).then(|| untrack(|| draw(part())));
        let list_part = html::custom("list-part")
            .node_ref(element)
            .attr("data-start", key);
        list_part.class(("far", is_far)).child(rows).into_any()
    };
    let starts = move || {
        let starts = (0..length.get()).step_by(layout.part_length);
        starts.map(|start| start.to_string()).collect()
    };
    by_key(Arc::new(starts), Arc::new(part))
}

/// Keeps `in_view` at the first row of each observed part that is on the screen.
fn watch_parts(in_view: RwSignal<Vec<usize>>) -> IntersectionObserver {
    let note = Closure::<dyn Fn(Vec<IntersectionObserverEntry>)>::new(
        move |entries: Vec<IntersectionObserverEntry>| {
            // A part without a height is in a hidden list, which comes back as it was.
            for entry in entries
                .iter()
                .filter(|it| it.bounding_client_rect().height() > 0.0)
            {
                let start = entry
                    .target()
                    .get_attribute("data-start")
                    .and_then(|it| it.parse().ok());
                in_view.try_update(|starts| {
                    starts.retain(|it| Some(*it) != start);
                    starts.extend(start.filter(|_| entry.is_intersecting()));
                });
            }
        },
    );
    IntersectionObserver::new(note.into_js_value().unchecked_ref()).expect("it has no options")
}

/// Whether a part's rows can be taken down. If so, it keeps their height, so that nothing jumps.
fn release(part: &HtmlElement) -> bool {
    let is_in_use = matches!(
        part.query_selector(":focus, [aria-expanded='true']"),
        Ok(Some(_))
    );
    if !is_in_use && part.child_element_count() > 0 && part.offset_height() > 0 {
        let height = format!("{}px", part.offset_height());
        _ = HtmlElement::style(part).set_property("--part-height", &height);
    }
    !is_in_use
}
