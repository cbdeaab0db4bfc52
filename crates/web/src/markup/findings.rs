//! The verdict's sentences, and the diagram of how far the damage reaches.

use crate::picture::{Branch, spread};
use crate::protocol::Planned;
use crate::wording::damage;
use maud::{Markup, html};
use planlab_core::Sentence;

pub fn sentence(sentence: &Sentence) -> Markup {
    html! {
        @for (text, is_code) in sentence.pieces() {
            @if is_code { code { (text) } } @else { (text) }
        }
    }
}

/// That an object which was meant to go survives.
pub fn warnings(plan: &Planned) -> Markup {
    html! {
        @for warning in &plan.verdict.warnings {
            p.message data-tone="update" { strong { "Warning: " } (sentence(warning)) }
        }
    }
}

/// The rest of the verdict, and the diagram. Empty if there is neither.
pub fn findings(plan: &Planned) -> Markup {
    let notes = &plan.verdict.notes;
    let (roots, left_out) = spread(&plan.reach);
    html! {
        @if !notes.is_empty() {
            ul.notes { @for note in notes { li { (sentence(note)) } } }
        }
        @if !roots.is_empty() {
            figure.reach {
                figcaption { "How far it reaches" }
                (tree(&roots))
                @if left_out != 0 { p.aside { (format!("And {left_out} more.")) } }
            }
        }
    }
}

fn tree(branches: &[Branch]) -> Markup {
    html! {
        ul {
            @for branch in branches {
                @let (words, tone) = damage(&branch.block);
                li {
                    @if let Some(argument) = &branch.through {
                        p.through {
                            "through " code { (argument) }
                            @if !branch.also_from.is_empty() {
                                ", and from " code { (branch.also_from.join(", ")) }
                            }
                        }
                    }
                    p.node data-tone=(tone.name()) {
                        code { (branch.block.block) } " " span { (words) }
                    }
                    @if !branch.onward.is_empty() { (tree(&branch.onward)) }
                }
            }
        }
    }
}
