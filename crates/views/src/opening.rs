//! The workbench as the build writes it into a page: the first sample's file and its plan, with
//! no controls. It has the shape of the live workbench that takes its place, so nothing jumps.

use crate::findings::{findings, warnings};
use crate::picture::{SHORT_PLAN, SHORT_TYPE, entries};
use crate::row::{cells, type_heading};
use crate::wording::{NOT_GRADED, VIEWS, verdict_tone};
use maud::{Markup, html};
use planlab_lesson::View;
use planlab_workbench::{PlanReport, Workbench};
use std::sync::Arc;

/// `plans` has an entry for each variant. It is none if the sample shows an error.
pub fn opening_workbench(workbench: &Workbench, plans: &[Option<Arc<PlanReport>>]) -> Markup {
    let document = workbench.open_document();
    let shows_text = workbench.sample().open_view == View::Output;
    let open_view = if shows_text {
        View::Output
    } else {
        View::Picture
    };
    html! {
        div.toolbar {
            strong { (workbench.sample().title) }
            p.loading role="status" {
                span { "Loading the editor…" }
                noscript { "Editing needs JavaScript and WebAssembly." }
            }
        }
        section.editor aria-label="Configuration" {
            div.files { div.tabs { span.open { (document.path) } } }
            pre.source tabindex="0" {
                @for line in workbench.texts(document).1.lines() { span { (line) "\n" } }
            }
        }
        section.plan aria-label="The plan" data-busy="true" {
            header { h2 { "The plan" } p { (NOT_GRADED) } }
            div.tabs aria-hidden="true" {
                @for (view, name) in VIEWS { span.open[view == open_view] { (name) } }
            }
            div.columns {
                @for variant in workbench.shown_variants() {
                    @if let Some(plan) = &plans[variant] { (column(plan, workbench.tag(variant), shows_text)) }
                }
            }
        }
    }
}

fn column(plan: &Arc<PlanReport>, tag: Option<&str>, shows_text: bool) -> Markup {
    html! {
        div.column {
            div.outcome {
                p.summary-line {
                    @if let Some(tag) = tag { span.tag { (tag) } " " }
                    span.summary { (plan.summary) }
                }
                p.verdict data-tone=(verdict_tone(plan).name()) { (plan.verdict.headline) }
            }
            div.view tabindex="0" role="group" aria-label="Details" {
                (warnings(plan, false))
                @if shows_text { pre.output { (plan.text.trim_start_matches('\n')) } } @else { (picture(plan)) }
            }
        }
    }
}

/// The whole Picture tab, with rows that do not open.
pub fn picture(plan: &Arc<PlanReport>) -> Markup {
    let entries = entries(plan);
    let has_arrows = entries.iter().any(|it| it.arrow.is_some());
    html! {
        div.drawing.long[entries.len() > SHORT_PLAN] {
            div.picture.fitted.slides[has_arrows] {
                list-part {
                    @for entry in &entries {
                        @if entry.is_first_of_type {
                            @let is_long = entry.row().resource_type.len() > SHORT_TYPE;
                            div.picture-heading.long[is_long].later[entry.line != 0] { (type_heading(entry)) }
                        }
                        div.picture-row { (cells(entry, entry.arrow)) }
                    }
                }
            }
            div.findings { (findings(plan)) }
        }
    }
}
