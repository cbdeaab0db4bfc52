//! Small pieces that several views share.

use crate::browser;
use gloo::timers::callback::Timeout;
use leptos::attr::Attribute;
use leptos::ev::KeyboardEvent;
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use maud::Markup;
use planlab_views::wording::Badge;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

/// ARIA states are the words "true" and "false", never a bare attribute.
pub fn aria(state: bool) -> &'static str {
    if state { "true" } else { "false" }
}

/// For `inner_html`. The element is left alone while the markup stays the same.
pub fn html_memo(markup: impl Fn() -> Option<Markup> + Send + Sync + 'static) -> Memo<String> {
    Memo::new(move |_| markup().map(Markup::into_string).unwrap_or_default())
}

pub fn button(class: &'static str, label: &str, action: impl Fn() + Send + 'static) -> AnyView {
    // The action is boxed, so that every button shares one view's code.
    let action: Box<dyn Fn() + Send> = Box::new(action);
    view! { <button type="button" class=class on:click=move |_| action()>{label.to_owned()}</button> }.into_any()
}

/// A button that looks like a link.
pub fn link(label: &str, action: impl Fn() + Send + 'static) -> AnyView {
    (" ", button("link", label, action)).into_any()
}

/// A button that shows no words. The styles draw it by its class.
pub fn icon(class: &'static str, name: &str, action: impl Fn() + Send + 'static) -> AnyView {
    let named = button(class, "", action).attr("aria-label", name.to_owned());
    named.attr("title", name.to_owned()).into_any()
}

/// The attributes of a field that holds code, which the browser must not correct or complete.
pub fn for_code() -> impl Attribute {
    view! { <{..} autocomplete="off" autocapitalize="off" spellcheck="false" /> }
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
    controls: String,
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
            let copied = browser::copy(&text.get_untracked()).await;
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
