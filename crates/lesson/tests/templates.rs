//! The playground's templates.

use planlab_core::{Engine, PlanOptions, Summary};
use planlab_lesson::read_playground;
use planlab_providers::Builtin;
use std::fs;

#[test]
fn every_template_applies_and_then_plans_nothing() {
    let engine = Engine::new(Builtin);
    let samples = read_playground("../../templates".as_ref()).unwrap().samples;
    assert!(!samples.is_empty());
    for sample in samples {
        let variant = &sample.variants[0];
        let setup = variant
            .run_setup(&engine)
            .unwrap_or_else(|error| panic!("{}: {error}", sample.id));
        let plan = engine
            .plan(&variant.edited, &setup.world, &PlanOptions::default())
            .unwrap();
        assert_eq!(plan.summary(), Summary::default(), "{}", sample.id);
        assert_eq!(plan.messages(), [], "{}", sample.id);
    }
}

#[test]
fn a_template_without_a_title_is_refused_with_its_file() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("1-bare")).unwrap();
    let error = read_playground(root.path()).unwrap_err().to_string();
    assert!(error.contains("README.md:1: start with the template's title"));
}
