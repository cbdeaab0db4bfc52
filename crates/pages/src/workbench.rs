//! The element that the app mounts a workbench on. The planner runs here, at build time, so the
//! element already shows the first sample's plan.

use crate::assets::ProviderFacts;
use anyhow::{Result, anyhow};
use maud::{Markup, PreEscaped, html};
use planlab_lesson::{Block, Lesson};
use planlab_views::opening::opening_workbench;
use planlab_workbench::Workbench;
use planlab_worker::requests::{Plan, RunSetup};
use planlab_worker::{Request, Service};
use std::sync::Arc;

/// `host` is one of those that `mount` in crates/web knows.
pub fn workbench_element(lesson: &Lesson, host: &str, facts: &ProviderFacts) -> Result<Markup> {
    let service = &mut Service::new(facts.catalog.clone());
    let sample = Arc::new(lesson.samples[0].clone());
    let variants = sample.variants.iter().cloned();
    let histories: Result<Vec<_>, _> = variants.map(|it| RunSetup(it).answer(service)).collect();
    let mut workbench = Workbench::new(sample.clone());
    workbench.set_history(&histories.map_err(|failure| anyhow!("{}: {failure:?}", lesson.slug))?);
    let plan = |variant| {
        Plan(workbench.plan_input(variant)?)
            .answer(service)
            .ok()
            .map(Arc::new)
    };
    let plans = Vec::from_iter((0..sample.variants.len()).map(plan));
    Ok(html! {
        div #workbench .workbench tabindex="-1" data-host=(host) data-pane="lesson" {
            (opening_workbench(&workbench, &plans))
            script type="application/json" { (PreEscaped(data_for_the_app(lesson, facts)?)) }
        }
    })
}

/// The lesson without the prose that the page already has, and its provider facts. No text in it
/// can end the `<script>` that holds it.
fn data_for_the_app(lesson: &Lesson, facts: &ProviderFacts) -> Result<String> {
    let mut lesson = lesson.clone();
    for block in &mut lesson.blocks {
        if let Block::Prose { html } = block {
            html.clear();
        }
    }
    let data = (&lesson, facts.for_lesson(&lesson));
    Ok(serde_json::to_string(&data)?.replace('<', "\\u003c"))
}
