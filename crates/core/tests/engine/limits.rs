use crate::{files, refusal};

fn refused_at(main: &str) -> (String, usize) {
    let message = refusal(&files(main));
    assert!(message.detail.contains("limit"), "{}", message.detail);
    (message.summary, message.place.unwrap().line)
}

#[test]
fn a_huge_count_is_refused_at_its_line() {
    assert_eq!(
        refused_at("resource \"terraform_data\" \"a\" {\n  count = 1e9\n}"),
        ("Too many instances".into(), 2)
    );
}

#[test]
fn a_module_that_calls_itself_is_refused() {
    assert_eq!(
        refused_at(r#"module "again" { source = "./" }"#),
        ("Modules nested too deeply".into(), 1)
    );
}

#[test]
fn a_module_that_calls_itself_twice_is_refused_before_it_doubles_for_long() {
    assert_eq!(
        refused_at("module \"a\" { source = \"./\" }\nmodule \"b\" { source = \"./\" }").0,
        "Too many module calls"
    );
}
