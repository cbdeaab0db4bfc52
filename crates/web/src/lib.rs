//! The app: Leptos components, and the glue to the browser. What a workbench does is in
//! planlab-workbench, and most of how a plan looks is in planlab-views.
//!
//! site/src/main.ts calls [`mount`] for each workbench in the page.
#![cfg(target_arch = "wasm32")]

mod autosave;
mod browser;
mod host;
mod lesson;
mod links;
mod list;
mod pause;
mod planner;
mod playground;
mod session;
mod widgets;
mod workbench;

use host::Host;
use leptos::prelude::*;
use lesson::LessonControls;
use planlab_lesson::Lesson;
use planner::Planner;
use playground::Playground;
use session::Session;
use std::sync::Arc;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;
use workbench::WorkbenchView;

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| gloo::console::error!(panic.to_string())));
    browser::follow_the_visible_height();
    browser::ignore_second_clicks();
}

/// Mounts a workbench on an element that crates/pages wrote, with the host that `data-host` names.
/// `number` tells the page's workbenches apart, and `assets` is the URL of the folder of assets.
#[wasm_bindgen]
pub fn mount(root: HtmlElement, number: u32, assets: String) {
    let part = |selector: &str| root.query_selector(selector).ok().flatten();
    let data = part("script").and_then(|it| it.text_content());
    let (lesson, facts): (Lesson, _) =
        serde_json::from_str(&data.unwrap_or_default()).expect("the page is of the same build");
    let opening_plan = part(".columns").map_or(String::new(), |it| it.inner_html());
    let (kind, planner) = (root.get_attribute("data-host"), Planner::new(assets, facts));
    root.set_text_content(None);

    let handle = leptos::mount::mount_to(root.clone(), move || {
        let samples = lesson.samples.into_iter().map(Arc::new).collect();
        let start = |host| provide_context(Session::new(host, root, number, samples));
        match kind.as_deref() {
            Some("lesson") => {
                start(Host::lesson(&lesson.slug, planner));
                view! { <WorkbenchView opening_plan /> <LessonControls blocks=lesson.blocks /> }
                    .into_any()
            }
            Some("playground") => {
                start(Host::playground(&lesson.slug, planner));
                view! { <Playground opening_plan /> }.into_any()
            }
            _ => {
                start(Host::embedded(planner));
                view! { <WorkbenchView opening_plan /> }.into_any()
            }
        }
    });
    handle.forget();
}
