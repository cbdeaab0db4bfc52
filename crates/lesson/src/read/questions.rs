//! Reads predictions and tries.

use super::markdown::Prose;
use super::{Excerpt, Fault, claims};
use crate::{Choice, Claim, Prediction, Sample, Try};
use serde::Deserialize;
use toml::Spanned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenPrediction {
    plan: Spanned<String>,
    question: Spanned<String>,
    choices: Vec<(String, Spanned<String>)>,
    explanation: Spanned<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenTry {
    title: String,
    task: Spanned<String>,
    start: Spanned<String>,
    goal: Vec<Spanned<String>>,
    solution: Spanned<String>,
    explanation: Spanned<String>,
}

pub(super) fn prediction(
    block: Excerpt,
    samples: &[Sample],
    prose: &mut Prose,
) -> Result<Prediction, Fault> {
    let written: WrittenPrediction = block.parse()?;
    let plan = block.value(&written.plan);
    let (sample, style) = claims::parse_plan_name(plan.text).map_err(|why| plan.fault(0, why))?;
    claims::require_variant(samples, sample, style).map_err(|why| plan.fault(0, why))?;
    if written.choices.len() < 2 {
        return Err(block.fault(0, "a prediction needs at least two choices"));
    }
    let mut choices = Vec::new();
    for (label, text) in written.choices {
        let claim = claim(block.value(&text))?;
        choices.push(Choice { label, claim });
    }
    Ok(Prediction {
        question_html: prose.html(block.value(&written.question))?,
        choices,
        sample: sample.to_owned(),
        style,
        explanation_html: prose.html(block.value(&written.explanation))?,
    })
}

pub(super) fn attempt(block: Excerpt, samples: &[Sample], prose: &mut Prose) -> Result<Try, Fault> {
    let written: WrittenTry = block.parse()?;
    for id in [block.value(&written.start), block.value(&written.solution)] {
        claims::require_variant(samples, id.text, None).map_err(|why| id.fault(0, why))?;
    }
    if written.goal.is_empty() {
        return Err(block.fault(0, "a try needs at least one claim as its goal"));
    }
    let goal = written.goal.iter().map(|text| claim(block.value(text)));
    Ok(Try {
        title: written.title,
        task_html: prose.html(block.value(&written.task))?,
        start: written.start.into_inner(),
        goal: goal.collect::<Result<_, _>>()?,
        solution: written.solution.into_inner(),
        solution_html: prose.html(block.value(&written.explanation))?,
    })
}

fn claim(excerpt: Excerpt) -> Result<Claim, Fault> {
    claims::parse(excerpt.text).map_err(|why| excerpt.fault(0, why))
}
