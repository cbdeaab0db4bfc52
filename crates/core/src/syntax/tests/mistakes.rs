use super::*;

/// The text, Terraform's summary and line, and part of our hint.
const MISTAKES: &[(&str, &str, usize, &str)] = &[
    ("a = “b”\n", "Invalid character", 1, "straight"),
    ("a = 'b'\n", "Invalid character", 1, "both ends"),
    ("a = 1;\n", "Invalid character", 1, "Remove"),
    ("a =\u{a0}1\n", "Invalid character", 1, "ordinary space"),
    ("```hcl\na = 1\n```\n", "Invalid character", 1, "Markdown"),
    ("a = 1 & 2\n", "Unsupported operator", 1, "&&"),
    (
        "a = [\n\"b,\n\"c\"]\n",
        "Invalid multi-line string",
        2,
        "missing \"",
    ),
    ("a = \"${b\"\n", "Invalid multi-line string", 1, "A }"),
    ("a = \"C:\\dir\"\n", "Invalid escape sequence", 1, "Windows"),
    (
        "a = 1\n+ b = 2\n",
        "Argument or block definition required",
        2,
        "diff",
    ),
    (
        "a = f(1)\n? 2 : 3\n",
        "Argument or block definition required",
        2,
        "parentheses",
    ),
    (
        "a: 1\n",
        "Argument or block definition required",
        1,
        "Write =",
    ),
    (
        "a {\n}\n}\n",
        "Argument or block definition required",
        3,
        "closes nothing",
    ),
    ("a \"b\"\n", "Invalid block definition", 1, "put ="),
    (
        "a {\n  b {\n    c = 1\n}",
        "Unclosed configuration block",
        1,
        "line 2",
    ),
    ("a {\n  b = 1", "Unclosed configuration block", 1, "Add a }"),
    (
        "a { b = 1, c = 2 }\n",
        "Invalid single-argument block definition",
        1,
        "new line",
    ),
    ("a = 1\na = 2\n", "Attribute redefined", 2, "Keep one"),
    ("a = 1,\n", "Unexpected comma after argument", 1, "Remove"),
    ("a =\n1\n", "Invalid expression", 1, "same line"),
    ("a = b.\nc = 1\n", "Invalid attribute name", 1, "Finish"),
    ("a = b.0.1\n", "Invalid legacy index syntax", 1, "[0][1]"),
    ("a = 10.0.0.1\n", "Invalid number literal", 1, "quotes"),
    ("a = [1\n2]\n", "Missing item separator", 2, "comma"),
    (
        "a = [1\nb = 2\n",
        "Missing item separator",
        2,
        "[ on line 1",
    ),
    (
        "a = f(1\n",
        "Unterminated function call",
        1,
        "Close it with )",
    ),
    (
        "a = {b = 1 c = 2}\n",
        "Missing attribute separator",
        1,
        "comma",
    ),
    ("a = {for = 1}\n", "Invalid 'for' expression", 1, "quotes"),
    (
        "a = b ? 1\n",
        "Missing false expression in conditional",
        1,
        "parentheses",
    ),
    (
        "a = \"${b:c}\"\n",
        "Extra characters after interpolation expression",
        1,
        "$${",
    ),
    (
        "a = \"%{if b}c\"\n",
        "Unexpected end of template",
        1,
        "endif",
    ),
    (
        "a = \"%{iftrue}\"\n",
        "Invalid template control keyword",
        1,
        "%%{",
    ),
    (
        "a = <<E \nb\nE\n",
        "Invalid expression",
        1,
        "not even a space",
    ),
    (
        "a = <<E\nb\n",
        "Unterminated template string",
        3,
        "alone on a line",
    ),
    (
        "a = <<E\nb\nE",
        "Unterminated template string",
        3,
        "line break",
    ),
];

#[test]
fn each_mistake_is_named_at_its_line() {
    for (text, summary, line, hint) in MISTAKES {
        let error = parse(text, parse_body).expect_err(text);
        assert_eq!(
            (&*error.summary, error.place.unwrap().line),
            (*summary, *line),
            "{text}"
        );
        assert!(error.hint.unwrap().contains(hint), "{text}");
    }
}

#[test]
fn limits_are_named() {
    let cases = [
        ("[".repeat(5000), "Nested too deeply"),
        ("\"${".repeat(5000), "Nested too deeply"),
        ("!".repeat(5000) + "a", "Nested too deeply"),
        ("a ? b : ".repeat(5000) + "c", "Nested too deeply"),
        ("1 + ".repeat(5000) + "1", "Expression too long"),
        ("a".to_owned() + &"[*].b".repeat(5000), "Reference too long"),
        ("1+1+(".repeat(40) + "<", "Invalid expression"),
        (" ".repeat(crate::limits::SOURCE_BYTES), "File too large"),
    ];
    for (source, summary) in cases {
        let error = parse(&format!("a = {source}"), parse_body).unwrap_err();
        assert_eq!(error.summary, summary);
    }
}

#[test]
fn the_deepest_text_allowed_fits_the_stack() {
    let depth = crate::limits::SYNTAX_DEPTH - 1;
    let text = format!(
        "a = {}1{}",
        "[for a in b : ".repeat(depth),
        "]".repeat(depth)
    );
    assert!(parse(&text, parse_body).is_ok());
}
