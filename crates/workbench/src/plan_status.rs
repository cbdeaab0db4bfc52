//! The planner's latest answer for one variant.

use crate::{Failure, PlanInput, PlanReport};
use planlab_core::{Message, Place};
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct PlanStatus {
    /// The last good plan. It is stale while there is a failure.
    pub plan: Option<Arc<PlanReport>>,
    pub failure: Option<Failure>,
    /// What the last answer was about. None if the sample could not be set up.
    pub input: Option<PlanInput>,
    /// The draft list's generation at the last answer. None until there has been one.
    pub generation: Option<u32>,
}

impl PlanStatus {
    pub fn receive(
        &mut self,
        generation: u32,
        input: Option<PlanInput>,
        answer: Result<PlanReport, Failure>,
    ) {
        // After a mistake the last good plan stays on the screen, but not another sample's.
        if self.generation.replace(generation) != Some(generation) {
            self.plan = None;
        }
        self.input = input;
        self.failure = answer.map(|plan| self.plan = Some(Arc::new(plan))).err();
    }

    pub fn fresh_plan(&self) -> Option<&Arc<PlanReport>> {
        self.plan.as_ref().filter(|_| self.failure.is_none())
    }

    /// The errors, or else the plan's warnings and notes.
    pub fn messages(&self) -> &[Message] {
        match (&self.failure, &self.plan) {
            (Some(Failure::Refused(messages)), _) => messages,
            (None, Some(plan)) => &plan.messages,
            _ => &[],
        }
    }
}

/// A place as the editor counts it, in UTF-16 units.
pub fn editor_range(text: &str, place: &Place) -> Range<usize> {
    let units = |byte: usize| {
        text[..text.floor_char_boundary(byte)]
            .encode_utf16()
            .count()
    };
    units(place.bytes.start)..units(place.bytes.end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn plan() -> Result<PlanReport, Failure> {
        Ok(crate::fixtures::planned(&[]))
    }

    #[test]
    fn a_mistake_keeps_the_last_good_plan_of_the_same_sample_only() {
        let mut status = PlanStatus::default();
        status.receive(0, None, plan());
        status.receive(0, None, Err(Failure::Refused(Vec::new())));
        assert!(status.plan.is_some() && status.fresh_plan().is_none());
        status.receive(1, None, Err(Failure::Refused(Vec::new())));
        assert!(status.plan.is_none());
        status.receive(1, None, plan());
        assert!(status.fresh_plan().is_some());
    }

    #[test]
    fn places_are_counted_in_utf_16_and_stay_inside_the_text() {
        let place = serde_json::from_value(json!({
            "file": "main.tf", "bytes": {"start": 6, "end": 99}, "line": 1, "column": 3,
            "end_line": 1, "end_column": 4, "source_line": "",
        }));
        assert_eq!(editor_range("é🌍x", &place.unwrap()), 3..4);
    }
}
