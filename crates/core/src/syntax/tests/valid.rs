use super::*;

fn check(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let body = parse(&format!("x = {source}\n"), parse_body).expect(source);
        assert_eq!(shape(&body.arguments[0].value), *expected, "{source}");
    }
}

#[test]
fn numbers_are_exact() {
    check(&[
        ("18446744073709551617", "18446744073709551617"),
        ("- 0.12345678901234567890123", "-0.12345678901234567890123"),
        ("1.e3", "1000"),
        ("1 -2 * -a", "Subtract(1 Multiply(2 Negate(a)))"),
    ]);
}

#[test]
fn line_breaks_count_only_in_bodies_and_objects() {
    check(&[
        ("{for v in l : v => c\n? 1\n: 2}", "for(l if(c 1 2))"),
        ("[for\r\nv in a\n.b : !\nv]", "for(a .b Not(v))"),
        (
            "{a = f(1)\n-1 = 2\n(k) = [1] # c\n\n}",
            r#"{"a"=f(1) -1=2 (k)=[1]}"#,
        ),
    ]);
}

#[test]
fn object_keys_may_repeat_or_be_keywords() {
    check(&[
        ("{a = 1, a: b ? 2 : 3,}", r#"{"a"=1 "a"=if(b 2 3)}"#),
        ("{null = 1, true = {}}", r#"{"null"=1 "true"={}}"#),
    ]);
}

#[test]
fn splats_take_their_own_steps() {
    check(&[
        ("l[*].a[0].b", "l *(.a [0] .b)"),
        ("l.*.a.0[1]", "l *(.a [0]) [1]"),
        ("l.01.b", "l [1] .b"),
        ("provider::a::b(l...)[0]", "provider::a::b(l) [0]"),
    ]);
}

#[test]
fn quoted_strings() {
    check(&[
        (r#""a\n\u00e9\\$${b}%%{c}""#, r#""a\né\\${b}%{c}""#),
        (r#""${a}""#, "(a)"),
        (r#""${a~} ""#, "<a>"),
        (
            r#""%{if a}b\n\"%{else} ${~c}%{endif}""#,
            r#"<if("b\n\""|c)>"#,
        ),
        ("\"a${ {b = \"}\"}\n.b }\"", r#"<"a" {"b"="}"} .b>"#),
    ]);
}

#[test]
fn heredocs() {
    check(&[
        ("<<E\nE\ny = <<E\nb\nE", r#""""#),
        ("<<E\na\\n\nE x\n  E", r#""a\\n\nE x\n""#),
        ("<<E\n${a}\nE", r#"<a "\n">"#),
        ("<<-E\r\n  a\r\n \r\n   b\r\n  E\r", r#""a\r\n \r\n b\r\n""#),
        (
            "<<-E\n  %{if a}\n  b\n  %{endif}\nE",
            r#"<if("\nb\n"|) "\n">"#,
        ),
        ("<<-E\n  a\n${b}\nE", r#"<"  a\n" b "\n">"#),
        ("[<<E\na\nE\n, 1]", r#"["a\n" 1]"#),
    ]);
}

#[test]
fn whole_templates_and_expressions() {
    let template = |text| shape(&parse(text, parse_template).unwrap());
    assert_eq!(template(""), r#""""#);
    assert_eq!(template("${a}"), "(a)");
    assert_eq!(
        template("\"\\\n%{for a in b~}\n\n${a}%{endfor}"),
        r#"<"\"\\\n" for("\n" a)>"#
    );
    assert_eq!(
        shape(&parse(" a\n+ 1 # c", parse_expression).unwrap()),
        "Add(a 1)"
    );
}

const FILE: &str = "\u{feff}# é\r\nresource \"a\" b {\r\n  c = f(1, [for k, v in d.e[*].f : \"é${v}\\n\" if !k]...)\n  \
    g { h = -1.5e3 }\n  i = { j = k ? l.0 : null, /* m */ \"n\" = { for o in p : o => o... } }\n  \
    q = <<-E\n    %{~ if r }é%{ else }$${%{ endif ~}\n    %{for s in t}${s}%{endfor}\n  E\n}\n";

#[test]
fn spans_count_the_byte_order_mark() {
    let body = parse(FILE, parse_body).unwrap();
    let text = |span: crate::diagnostic::Span| &FILE[span.start..span.end];
    let block = &body.blocks[0];
    assert_eq!(text(block.header), "resource \"a\" b");
    assert!(text(block.span).ends_with("E\n}"));
    assert_eq!(
        text(block.body.blocks[0].body.arguments[0].value.span),
        "-1.5e3"
    );
    assert_eq!(text(block.body.blocks[0].body.arguments[0].name_span), "h");
    let ExprKind::Call(call) = &block.body.arguments[0].value.kind else {
        panic!()
    };
    assert_eq!(text(call.name_span), "f");
    let ExprKind::For(repeat) = &call.arguments[1].kind else {
        panic!()
    };
    let ExprKind::Traversal { steps, .. } = &repeat.head.collection.kind else {
        panic!()
    };
    assert_eq!(
        steps.iter().map(|step| text(step.span)).collect::<Vec<_>>(),
        [".e", "[*].f"]
    );
}

/// hcl-rs is slow over some mistakes and vague about all, so none may get past the precheck.
#[test]
fn half_typed_text_is_read_or_explained() {
    for (at, character) in FILE.char_indices() {
        let (before, after) = (&FILE[..at], &FILE[at + character.len_utf8()..]);
        for text in [before, after, &format!("{before}{after}")] {
            let errors = [
                parse(text, parse_body).err(),
                parse(text, parse_expression).err(),
                parse(text, parse_template).err(),
            ];
            for error in errors.into_iter().flatten() {
                assert_ne!(error.summary, "Invalid syntax", "{text}");
            }
        }
    }
}
