//! One object in three columns: the configuration, the state and the cloud.

use crate::pause::run_on_latest;
use crate::session::use_session;
use crate::widgets::{attribute_button, badge, bring_into_sight};
use leptos::html;
use leptos::prelude::*;
use planlab_core::{ComparedAttribute, Comparison};
use planlab_views::values::{differing_lines, readable};
use planlab_views::wording::Tone;
use planlab_worker::requests::Compare;

#[component]
pub fn ThreeColumns(variant: usize, address: String, resource_type: String) -> impl IntoView {
    let session = use_session();
    let comparison = RwSignal::new(None::<Comparison>);
    let frame = NodeRef::<html::Div>::new();
    let shows_all = RwSignal::new(false);
    let request = move || {
        let status = session.statuses[variant].read();
        status.fresh_plan()?;
        Some(Compare {
            input: status.input.clone()?,
            address: address.clone(),
        })
    };
    run_on_latest(request, move |request| async move {
        if let Ok(answer) = session.ask(request).await {
            let is_first = comparison.try_update(|it| std::mem::replace(it, answer).is_none());
            // The table arrives after its row was opened, and makes that taller.
            if is_first == Some(true)
                && let Some(detail) = frame.get_untracked().and_then(|it| it.parent_element())
            {
                bring_into_sight(detail);
            }
        }
    });

    let attributes =
        Memo::new(move |_| comparison.get().map(|it| it.attributes).unwrap_or_default());
    let differs = |attribute: &ComparedAttribute| attribute.drifted || attribute.changing;
    let agreeing = Memo::new(move |_| attributes.read().iter().filter(|it| !differs(it)).count());
    let table = move || {
        let comparison = comparison.get()?;
        let (mut shown, rest): (Vec<_>, Vec<_>) =
            comparison.attributes.into_iter().partition(differs);
        if shows_all.get() {
            shown.extend(rest);
        }
        let presence = [
            comparison.in_configuration,
            comparison.in_state,
            comparison.in_cloud,
        ];
        let presence = presence
            .into_iter()
            .zip(["declared", "recorded", "exists"])
            .map(|(is_there, word)| {
                view! { <td class:absent=!is_there>{if is_there { word } else { "missing" }}</td> }
            });
        Some(view! {
            <p>{comparison.verdict}</p>
            <table aria-label="Configuration, state and cloud">
                <thead>
                    <tr>
                        <td></td>
                        <th scope="col">"Configuration"</th>
                        <th scope="col">"State"</th>
                        <th scope="col">"Cloud"</th>
                    </tr>
                </thead>
                <tbody>
                    <tr class="presence"><th scope="row">"The object"</th>{presence.collect_view()}</tr>
                    {shown.into_iter().map(|it| attribute_row(&resource_type, it)).collect_view()}
                </tbody>
            </table>
        })
    };
    let toggle = move |_| shows_all.update(|all| *all = !*all);
    view! {
        <div class="comparison" node_ref=frame>
            {table}
            <Show when=move || agreeing.get() != 0>
                <button type="button" class="link" on:click=toggle>
                    {move || if shows_all.get() {
                        "Show only what differs".to_owned()
                    } else {
                        format!("Show the other attributes ({})", agreeing.get())
                    }}
                </button>
            </Show>
        </div>
    }
}

fn attribute_row(resource_type: &str, attribute: ComparedAttribute) -> impl IntoView + use<> {
    let sides = [&attribute.configuration, &attribute.state, &attribute.cloud];
    let values = sides.map(|value| value.as_deref().map(readable));
    let all: Vec<&str> = values.iter().flatten().map(String::as_str).collect();
    let cell = |side: usize, mark: Option<(&'static str, Tone)>| {
        let lines = differing_lines(values[side].as_deref().unwrap_or("not set"), &all);
        let lines = lines.into_iter().map(|(line, differs)| {
            view! { <span class="line" class:telling=differs>{line.to_owned()}</span> }
        });
        view! {
            <td data-tone=mark.map(|(_, tone)| tone.name())>
                {mark.map(|(word, tone)| badge(("", word, tone)))}
                <code class:absent=values[side].is_none()>{lines.collect_view()}</code>
            </td>
        }
    };
    view! {
        <tr>
            <th scope="row">{attribute_button(resource_type, &attribute.name)}</th>
            {cell(0, attribute.changing.then_some(("planned", Tone::Move)))}
            {cell(1, None)}
            {cell(2, attribute.drifted.then_some(("drifted", Tone::Update)))}
        </tr>
    }
}
