//! The card that any `<button class="attribute">` opens, in the lesson's text or in a plan.

use crate::browser::closest;
use crate::session::use_session;
use crate::workbench::failure_view;
use gloo::events::EventListener;
use leptos::html;
use leptos::prelude::*;
use leptos::task::{spawn_local, tick};
use planlab_core::{AttributeCard, Replaces};
use planlab_views::wording::replacement_verdict;
use planlab_workbench::Failure;
use planlab_worker::requests::DescribeAttribute;
use web_sys::{Element, Event, HtmlElement};

/// The space kept around the card, in pixels.
const GAP: f64 = 8.0;

#[component]
pub fn AttributePopover() -> impl IntoView {
    let session = use_session();
    let popover = NodeRef::<html::Div>::new();
    let name = RwSignal::new(String::new());
    let answer = RwSignal::new(Ok::<Option<AttributeCard>, Failure>(None));

    let open = move |button: Element| async move {
        let resource_type = button.get_attribute("data-type")?;
        let attribute = button.get_attribute("data-attribute")?;
        let title = format!("{resource_type}.{attribute}");
        let request = DescribeAttribute {
            resource_type,
            attribute,
        };
        answer.set(session.ask(request).await);
        name.set(title);
        tick().await;
        let popover = popover.get_untracked()?;
        popover.show_popover().ok()?;
        place_beside(&popover, &button);
        popover.focus().ok()
    };
    let on_click = move |event: &Event| {
        if let Some(button) = closest(event, "button.attribute") {
            spawn_local(async move { _ = open(button).await });
        }
    };
    // A lesson's text stands just before its workbench.
    let root = session.root.get_value();
    let text = root
        .previous_element_sibling()
        .filter(|it| it.class_list().contains("lesson"));
    for area in text.iter().chain([&*root]) {
        EventListener::new(area, "click", on_click).forget();
    }

    view! {
        <div
            id=session.id("attribute-card")
            class="attribute-card"
            popover="auto"
            role="dialog"
            aria-labelledby=session.id("attribute-name")
            tabindex="-1"
            node_ref=popover
        >
            <header>
                <code id=session.id("attribute-name")>{name}</code>
                <button type="button" class="close" aria-label="Close" popovertarget=session.id("attribute-card") />
            </header>
            {move || match answer.get() {
                Ok(Some(card)) => card_view(card).into_any(),
                Ok(None) => view! { <p>"planlab has no provider facts on this attribute."</p> }.into_any(),
                Err(failure) => failure_view(&failure, None),
            }}
        </div>
    }
}

fn card_view(card: AttributeCard) -> impl IntoView {
    let (verdict, tone) = replacement_verdict(&card);
    let left_out = match (&card.default, card.computed) {
        _ if card.replaces == Replaces::ReadOnly => None,
        _ if card.required => Some("an error: it is required".to_owned()),
        (Some(default), _) => Some(default.clone()),
        (None, true) => Some("the provider picks a value".to_owned()),
        (None, false) => Some("it stays unset".to_owned()),
    };
    view! {
        <p class="verdict" data-tone=tone.name()>{verdict}</p>
        {card.condition.map(|condition| view! { <p>{condition}</p> })}
        <dl>
            <dt>"Type"</dt>
            <dd><code>{card.value_type}</code></dd>
            {left_out.map(|text| view! { <dt>"If left out"</dt> <dd>{text}</dd> })}
            <dt>"Provider"</dt>
            <dd>{card.source}</dd>
        </dl>
    }
}

/// Puts the card under the button, or over it where there is no room, and inside the window.
fn place_beside(popover: &HtmlElement, button: &Element) {
    let page = gloo::utils::document_element();
    let (card, anchor) = (
        popover.get_bounding_client_rect(),
        button.get_bounding_client_rect(),
    );
    let left = anchor
        .left()
        .min(f64::from(page.client_width()) - card.width() - GAP);
    let fits_below = anchor.bottom() + card.height() + 2.0 * GAP <= f64::from(page.client_height());
    let top = if fits_below {
        anchor.bottom() + GAP
    } else {
        anchor.top() - card.height() - GAP
    };
    for (side, pixels) in [("left", left), ("top", top)] {
        let length = format!("{}px", pixels.max(GAP) as i32);
        let _ = HtmlElement::style(popover).set_property(side, &length);
    }
}
