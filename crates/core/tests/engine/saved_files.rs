use crate::{built, engine, files, plan, volume};
use planlab_core::{Folder, PlanOptions, World};

fn as_windows_saves(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

#[test]
fn a_state_saved_on_windows_reads_as_a_clean_one() {
    let state = built(&volume(8, "équipe")).state_file();
    assert_eq!(
        engine()
            .read_world(Some(&as_windows_saves(&state)), None)
            .unwrap()
            .state_file(),
        state
    );
}

#[test]
fn variables_saved_on_windows_plan_as_clean_ones() {
    let mut saved = files("variable \"name\" {}\noutput \"name\" { value = var.name }");
    saved.insert(
        "terraform.tfvars".into(),
        as_windows_saves("# the team\n\tname\t=\t\"équipe\"\n"),
    );
    let text = engine()
        .plan(&saved, &World::default(), &PlanOptions::default())
        .unwrap()
        .text();
    assert_eq!(
        text,
        plan("output \"name\" { value = \"équipe\" }", &World::default()).text()
    );
}

#[test]
fn a_file_in_another_encoding_is_named_with_the_line() {
    struct Latin1;
    impl Folder for Latin1 {
        fn read(&self, _: &str) -> Option<Vec<u8>> {
            Some(b"locals {\n  team = \"\xe9quipe\"\n}".to_vec())
        }
        fn list(&self, _: &str) -> Vec<String> {
            vec!["main.tf".into()]
        }
    }
    let error = engine()
        .plan(&Latin1, &World::default(), &PlanOptions::default())
        .err()
        .unwrap()
        .remove(0);
    assert_eq!(
        (&*error.summary, error.place.unwrap().line),
        ("Invalid character encoding", 2)
    );
}

#[test]
fn a_state_that_is_cut_short_or_of_another_version_is_refused() {
    let state = built(&volume(8, "a")).state_file();
    for (text, cause) in [
        (&state[..200], "line"),
        (r#"{"version": 3, "modules": []}"#, "version 3"),
    ] {
        let error = engine()
            .read_world(Some(text), None)
            .err()
            .unwrap()
            .remove(0);
        assert!(
            format!("{} {}", error.summary, error.detail).contains(cause),
            "{error:?}"
        );
    }
}

#[test]
fn carriage_returns_alone_do_not_let_a_comment_hide_the_file() {
    let error = crate::refusal(&files(
        &format!("# storage\n{}", volume(8, "a")).replace('\n', "\r"),
    ));
    assert!(error.detail.contains("carriage return"), "{error:?}");
}

#[test]
fn a_state_with_a_name_that_no_address_can_hold_is_refused() {
    let state = built(&volume(8, "a")).state_file();
    for name in ["\"data\"", "\"aws_ebs_volume\""] {
        let refused = engine().read_world(Some(&state.replace(name, "\"a] b\"")), None);
        assert_eq!(
            refused.err().unwrap()[0].detail,
            "In entry 1 of \"resources\", the type or the name is not a valid name."
        );
    }
}
