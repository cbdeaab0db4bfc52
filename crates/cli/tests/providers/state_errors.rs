//! An error about a state names the place, and never quotes the file.

use crate::{built, engine, files};
use serde_json::{Value, json};

fn refusal(text: &str) -> String {
    let errors = engine().read_world(Some(text), None).err().expect(text);
    let whole = format!("{errors:?}");
    assert!(
        !whole.contains("hunter2") && !whole.contains("31337"),
        "{whole}"
    );
    errors[0].detail.clone()
}

#[test]
fn broken_json_is_placed_by_line_and_column() {
    for (text, fault) in [
        (
            "{\n\"version\": \"hunter2\"}",
            "something is missing or of the wrong kind at line 2, column 20",
        ),
        (
            "{\"version\": 4,\n\"lineage\": \"hunter2",
            "it breaks off at line 2, column 19",
        ),
        ("hunter2", "it stops being JSON at line 1, column 1"),
    ] {
        assert_eq!(
            refusal(text),
            format!("This is not the JSON of a state: {fault}.")
        );
    }
}

#[test]
fn a_value_of_the_wrong_kind_is_not_quoted_wherever_it_stands() {
    let world = built(&files(
        r#"resource "aws_vpc" "a" { cidr_block = "10.0.0.0/16" }"#,
    ));
    let state: Value = serde_json::from_str(&world.state_file()).unwrap();
    let with = |pointer: &str, value: Value| {
        let mut state = state.clone();
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        state.pointer_mut(parent).unwrap()[key] = value;
        refusal(&format!("{state:#}"))
    };
    for pointer in [
        "/serial",
        "/outputs",
        "/outputs/password",
        "/resources",
        "/resources/0/instances",
        "/resources/0/instances/0/schema_version",
        "/resources/0/instances/0/dependencies",
    ] {
        assert!(
            with(pointer, json!("hunter2")).contains(" at line "),
            "{pointer}"
        );
    }
    assert!(with("/lineage", json!(31337)).contains(" at line "));
    assert_eq!(
        with("/resources/0/module", json!("hunter2 !")),
        "In entry 1 of \"resources\", \"module\" is not the address of a module."
    );
    assert_eq!(
        with("/resources/0/instances/0/attributes/tags", json!("hunter2")),
        "In aws_vpc.a, tags is not of the type that the provider gives it."
    );
}
