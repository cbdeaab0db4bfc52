//! Small pieces that several views share.

use crate::wording::Badge;
use gloo_timers::callback::Timeout;
use leptos::ev::KeyboardEvent;
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use maud::Markup;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

/// ARIA states are the words "true" and "false", never a bare attribute.
pub fn aria(state: bool) -> &'static str {
    if state { "true" } else { "false" }
}

/// For `inner_html`. The element is left alone while the markup stays the same.
pub fn drawn(markup: impl Fn() -> Option<Markup> + Send + Sync + 'static) -> Memo<String> {
    Memo::new(move |_| markup().map(Markup::into_string).unwrap_or_default())
}

pub fn badge((sign, word, tone): Badge) -> impl IntoView {
    view! {
        <span class="badge" data-tone=tone.name()>
            {(!sign.is_empty()).then(|| view! { <span class="sign" aria-hidden="true">{sign}</span> })}
            {word}
        </span>
    }
}

/// The name of an attribute, which opens its card.
pub fn attribute_button(resource_type: &str, attribute: &str) -> impl IntoView + use<> {
    view! {
        <button
            type="button"
            class="attribute"
            data-type=resource_type.to_owned()
            data-attribute=attribute.to_owned()
        >
            <code>{attribute.to_owned()}</code>
        </button>
    }
}

#[component]
pub fn Tab(
    #[prop(into)] selected: Signal<bool>,
    /// The id of the panel that it fills.
    controls: &'static str,
    children: Children,
) -> impl IntoView {
    view! {
        <button
            type="button"
            role="tab"
            aria-controls=controls
            aria-selected=move || aria(selected.get())
            tabindex=move || if selected.get() { "0" } else { "-1" }
            on:keydown=move_between_tabs
        >
            {children()}
        </button>
    }
}

fn move_between_tabs(event: KeyboardEvent) {
    let tab: Element = event_target(&event);
    let Some(list) = tab.parent_element() else {
        return;
    };
    let next = match event.key().as_str() {
        "ArrowRight" => tab.next_element_sibling().or(list.first_element_child()),
        "ArrowLeft" => tab.previous_element_sibling().or(list.last_element_child()),
        "Home" => list.first_element_child(),
        "End" => list.last_element_child(),
        _ => None,
    };
    if let Some(next) = next.map(JsCast::unchecked_into::<HtmlElement>) {
        event.prevent_default();
        let _ = next.focus();
        next.click();
    }
}

#[component]
pub fn CopyButton(
    text: Signal<String>,
    #[prop(default = "Copy")] name: &'static str,
) -> impl IntoView {
    let label = RwSignal::new(name);
    let copy = move |_| {
        spawn_local(async move {
            // Browsers give a clipboard only to pages that came over HTTPS or from localhost.
            let copied = window().is_secure_context() && {
                let clipboard = window().navigator().clipboard();
                JsFuture::from(clipboard.write_text(&text.get_untracked()))
                    .await
                    .is_ok()
            };
            label.try_set(if copied {
                "Copied"
            } else {
                "Not allowed: select the text"
            });
            Timeout::new(2000, move || _ = label.try_set(name)).forget();
        });
    };
    view! {
        <button type="button" class="button small" aria-live="polite" on:click=copy>
            {label}
        </button>
    }
}

/// A line that opens to show more. What it shows is not drawn, or asked for, until then.
#[component]
pub fn Disclosure(#[prop(into)] head: ViewFn, children: ChildrenFn) -> impl IntoView {
    let is_open = RwSignal::new(false);
    view! {
        <div class="disclosure">
            <button
                type="button"
                aria-expanded=move || aria(is_open.get())
                on:click=move |_| is_open.update(|open| *open = !*open)
            >
                {head.run()}
            </button>
            {move || {
                let children = children.clone();
                is_open.get().then(|| view! { <Detail>{children()}</Detail> })
            }}
        </div>
    }
}

/// What a row shows once it is opened. It scrolls into sight.
#[component]
pub fn Detail(children: Children) -> impl IntoView {
    let detail = NodeRef::<html::Div>::new();
    detail.on_load(|detail| bring_into_sight(detail.into()));
    view! { <div class="detail" node_ref=detail>{children()}</div> }
}

/// Scrolls no further than it must, once the element has been laid out.
pub fn bring_into_sight(element: Element) {
    request_animation_frame(move || {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        element.scroll_into_view_with_scroll_into_view_options(&options);
    });
}
