//! The live parts of a lesson's page, or of the playground. The text came with the HTML.

mod attribute_card;
mod keeper;
mod lesson;
mod links;
mod list;
mod pause;
mod planner;
mod playground;
mod session;
mod widgets;
mod workbench;

use crate::bench::Bench;
use attribute_card::AttributePopover;
use leptos::prelude::*;
use lesson::LessonControls;
use planlab_lesson::{Block, Lesson};

use playground::Playground;
use session::{Retain, Session};
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::Element;
use workbench::Workbench;

pub fn start_lesson() {
    start(Bench::retain_all, |blocks| {
        view! { <Workbench /> <LessonControls blocks /> }.into_any()
    });
}

pub fn start_playground() {
    start(Bench::retain_what_is_read, |_| {
        view! { <Playground side=element("playground") /> }.into_any()
    });
}

fn start(retain: Retain, draw: fn(Vec<Block>) -> AnyView) {
    std::panic::set_hook(Box::new(|panic| gloo::console::error!(panic.to_string())));

    let data = element("lesson-data").text_content().unwrap_or_default();
    let lesson: Lesson = serde_json::from_str(&data).expect("the page is of the same build");
    let host = element("workbench");
    host.set_text_content(None);
    leptos::mount::mount_to(host.unchecked_into(), move || {
        let samples = lesson.samples.into_iter().map(Arc::new).collect();
        provide_context(Session::new(&lesson.slug, samples, retain));
        view! {
            {draw(lesson.blocks)}
            <AttributePopover />
        }
    })
    .forget();
}

fn element(id: &str) -> Element {
    document().get_element_by_id(id).expect("the page has it")
}
