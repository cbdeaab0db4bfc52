//! What the reader's own files are planned against, and the question when that is in doubt.

use super::uploads::Uploads;
use crate::session::use_session;
use crate::widgets::link;
use leptos::prelude::*;
use planlab_workbench::{Origin, Workbench};

#[derive(Clone, PartialEq)]
enum Situation {
    Planned { name: String, is_empty: bool },
    Undecided,
    Remote(String),
    LeftOut,
    Missing,
    Simulated,
}

fn situation(workbench: &Workbench, origin: &Origin) -> Situation {
    let world = workbench.side(0).and_then(|side| side.world.as_ref());
    let is_empty = world.is_none_or(|it| it.saved.state.trim().is_empty());
    match (origin.state.clone(), origin.setup.backend.clone()) {
        (Some(name), _) => Situation::Planned { name, is_empty },
        _ if !is_empty => Situation::Simulated,
        _ if workbench.needs_a_choice_of_state() => Situation::Undecided,
        (_, Some(backend)) => Situation::Remote(backend),
        _ if origin.state_left_out => Situation::LeftOut,
        _ => Situation::Missing,
    }
}

#[component]
pub fn StateLine(uploads: Uploads) -> impl IntoView {
    let session = use_session();
    let situation = session.select(|workbench| Some(situation(workbench, workbench.origin()?)));
    let awaits_code = session.select(Workbench::has_only_a_state);
    let others = session.select(|workbench| {
        let origin = workbench.origin().into_iter();
        let others = origin.flat_map(|it| {
            it.choices
                .iter()
                .filter(|name| Some(*name) != it.state.as_ref())
        });
        Vec::from_iter(others.cloned())
    });
    let project = session.select(Workbench::project);

    let choice = move |name: String| {
        path_choice(&name.clone(), move || {
            uploads.choose_state(Some(name.clone()))
        })
    };
    let choices =
        move || view! { <ul>{move || others.get().into_iter().map(choice).collect_view()}</ul> };
    let last_state = move || {
        let (_, state) = uploads
            .last_state
            .get()
            .filter(|it| it.0 == project.get())?;
        Some(view! {
            <p>
                "The last project's state was set aside with it. "
                {link(&format!("Plan against {} here too", state.name), move || uploads.use_last_state())}
            </p>
        })
    };
    let pull = || view! { "Add the output of " <code>"terraform state pull"</code> };
    let missing = move |start: &'static str| {
        view! {
            <p>
                {start} ", so everything is new. " {pull}
                ", or press Apply to build it in the simulated cloud."
            </p>
            {last_state}
        }
        .into_any()
    };
    move || {
        let content = match situation.get().filter(|_| uploads.plan.read().is_none())? {
            Situation::Planned { name, is_empty } => view! {
                <p>
                    "Planned against " <code>{name}</code> ", which is not saved or shared. "
                    {is_empty.then_some("It is empty, which is what a failed state pull leaves. ")}
                    <Show when=move || awaits_code.get()>"Now add its configuration. "</Show>
                    {link("Plan without it", move || uploads.choose_state(None))}
                </p>
                <Show when=move || !others.read().is_empty()>
                    <details><summary>"Use another state"</summary>{choices}</details>
                </Show>
            }
            .into_any(),
            Situation::Undecided => view! {
                <p><strong>"Which state is this configuration's?"</strong></p>
                {choices}
                <p>"Until you choose, everything is new. If it is none of these: " {pull} "."</p>
            }
            .into_any(),
            Situation::Remote(backend) => view! {
                <p>
                    <strong>"The state is kept by " <code>{backend}</code> ". "</strong>
                    {pull} ". There is no verdict without it."
                </p>
                {last_state}
            }
            .into_any(),
            Situation::LeftOut => {
                missing("These files had a state, but a state is never saved or shared")
            }
            Situation::Missing => missing("There is no state yet"),
            Situation::Simulated => return None,
        };
        Some(view! { <div class="state-line">{content}</div> })
    }
}

/// One of a list of paths to choose from.
pub fn path_choice(path: &str, choose: impl Fn() + Send + 'static) -> AnyView {
    view! { <li><code>{link(path, choose)}</code></li> }.into_any()
}
