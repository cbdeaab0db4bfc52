use super::*;

fn configuration(text: &str) -> std::result::Result<Body, Box<Message>> {
    parse(text, |file, text| parse_json_body(file, text, true))
}

#[test]
fn properties_become_blocks_with_real_spans() {
    let text = "\u{feff}{\"//\": \"${\", \"resource\": {\"a\": [{\"b\": {\"//\": 1, \"c\": \"x${y}\"}, \"d\": {}}]}}";
    let blocks = configuration(text).unwrap().arguments[0]
        .json_blocks(2)
        .unwrap();
    assert_eq!(joined(&blocks, |block| block.labels.join(".")), "a.b a.d");
    let [argument] = &blocks[0].body.arguments[..] else {
        panic!()
    };
    let ExprKind::Template(parts) = &argument.value.kind else {
        panic!()
    };
    let TemplatePart::Interpolation(inner) = &parts[1] else {
        panic!()
    };
    assert_eq!(&text[inner.span.start..inner.span.end], "y");
}

#[test]
fn defaults_and_variable_files_hold_no_templates() {
    let body = configuration(
        r#"{"variable": {"a": {"default": "${", "validation": {"condition": "${b}"}}}}"#,
    );
    assert_eq!(
        shape(&body.unwrap().arguments[0].value),
        r#"{"a"={"default"="${" "validation"={"condition"=(b)}}}"#
    );
    let body = parse(r#"{"a": ["${b}", -0.10, null]}"#, |file, text| {
        parse_json_body(file, text, false)
    });
    assert_eq!(
        shape(&body.unwrap().arguments[0].value),
        r#"["${b}" -0.1 null]"#
    );
}

#[test]
fn strings_can_be_read_as_source() {
    let body = configuration(r#"{"depends_on": ["a.b[\"c\"]"]}"#).unwrap();
    assert_eq!(
        shape(&body.arguments[0].value.json_source().unwrap()),
        r#"[a .b ["c"]]"#
    );
}

#[test]
fn mistakes_have_a_line() {
    let error = configuration("{\n\"a\": 1,\n}").unwrap_err();
    assert_eq!(
        (&*error.summary, error.place.unwrap().line),
        ("Invalid JSON", 3)
    );
    let deep = "[".repeat(5000) + &"]".repeat(5000);
    assert_eq!(
        configuration(&deep).unwrap_err().summary,
        "Nested too deeply"
    );
}
