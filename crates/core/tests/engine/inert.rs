//! A reader's text stays text, in Markdown and in the commands that we print.

use crate::{built, engine, files, plan};
use planlab_core::{Explanation, PlanOptions};
use pulldown_cmark::{Event, Options, Parser};
use serde_json::json;

/// Each holds `EVIL`, which must never be read as anything but code.
const HOSTILE: [&str; 9] = [
    "`EVIL` `` ``` x",
    "` <img src=x onerror=EVIL> `",
    "[EVIL](https://example.com) ![EVIL](x)",
    "a | EVIL | b",
    "\n\n```\n# EVIL\n- EVIL\r</details>",
    "\u{1}**EVIL**\u{1} @EVIL \u{202e}",
    "'; echo EVIL; '",
    "$(echo EVIL) `echo EVIL` $EVIL \" !! *",
    "EVIL\\",
];

#[track_caller]
fn check_markdown(explanation: &Explanation) {
    let markdown = explanation.markdown();
    assert!(markdown.contains("EVIL"), "{markdown}");
    for event in Parser::new_ext(&markdown, Options::all()) {
        let is_inert = matches!(event, Event::Code(_)) || !format!("{event:?}").contains("EVIL");
        assert!(is_inert, "{event:?} in {markdown}");
    }
}

#[test]
fn keys_values_and_file_names_stay_in_code_spans() {
    for text in HOSTILE {
        let config = |names: &[&str]| {
            format!(
                r#"
locals {{ names = {} }}
resource "terraform_data" "counted" {{
  count            = length(local.names)
  triggers_replace = local.names[count.index]
}}
resource "terraform_data" "keyed" {{
  for_each         = toset(local.names)
  input            = {{ (each.key) = length(local.names) }}
}}
"#,
                json!(names)
            )
        };
        let (first, second) = (format!("{text}1"), format!("{text}2"));
        let (before, after) = (config(&[&first, &second, text]), config(&[&second, text]));
        let world = built(&before);
        let named = [(format!("{}.tf", text.replace('/', "")), after)];
        let edited = engine()
            .plan(&crate::Files::from(named), &world, &PlanOptions::default())
            .unwrap();
        check_markdown(&edited.explain(Some(&plan(&before, &world))));
        check_markdown(
            &engine()
                .read_plan(edited.json().as_bytes())
                .unwrap()
                .explain(),
        );
    }
}

#[test]
fn what_only_an_imported_plan_can_hold_stays_in_code_spans() {
    for text in HOSTILE {
        let change = |address: &str, actions: &[&str]| {
            json!({ "address": address, "provider_name": text, "change": {
                "actions": actions,
                "before": { text: "a", "name": text }, "after": { text: text, "name": "b" },
                "replace_paths": [[text]],
            }})
        };
        let changes = [
            change("a_b.c", &["delete", "create"]),
            change("a_b.d", &["update"]),
        ];
        let file = json!({ "resource_changes": changes }).to_string();
        check_markdown(&engine().read_plan(file.as_bytes()).unwrap().explain());
    }
}

#[cfg(unix)]
mod shell {
    use super::*;

    /// The arguments that a real shell makes of a line.
    fn words(line: &str) -> Vec<String> {
        let script = format!("printf '%s\\0' {line}");
        let done = std::process::Command::new("sh")
            .args(["-c", &script])
            .output()
            .unwrap();
        let printed = String::from_utf8(done.stdout).unwrap();
        printed.split_terminator('\0').map(str::to_owned).collect()
    }

    fn calling(key: &str, module: &str) -> crate::Files {
        let mut files = files(&format!(
            "module \"m\" {{\n source = \"./m\"\n for_each = {{ {} = 1 }}\n}}",
            json!(key)
        ));
        files.insert("m/main.tf".into(), module.into());
        files
    }

    fn workers(name: &str, names: &str) -> String {
        format!(
            "resource \"terraform_data\" \"{name}\" {{\n count = length({names})\n triggers_replace = {names}[count.index]\n}}\n"
        )
    }

    #[test]
    fn a_shell_hands_terraform_the_addresses_that_we_meant() {
        let (engine, options) = (engine(), PlanOptions::default());
        for text in HOSTILE {
            let before = calling(text, &workers("a", r#"["ash", "elm", "oak"]"#));
            let world = engine
                .apply(&before, &Default::default(), &options)
                .unwrap()
                .world;
            let addresses: Vec<String> = world
                .state_objects()
                .into_iter()
                .filter_map(|object| object.address)
                .collect();

            let shifted = calling(text, &workers("a", r#"["elm", "oak"]"#));
            let commands = engine
                .renumber(&shifted, &world, &options)
                .unwrap()
                .commands;
            assert_eq!(
                words(&commands[1]),
                ["terraform", "state", "mv", &addresses[1], &addresses[0]]
            );

            let moved = "moved {\n from = terraform_data.a\n to = terraform_data.b\n}";
            let renamed = calling(text, &(workers("b", r#"["ash"]"#) + moved));
            let narrow = PlanOptions::from_flags(&["-target=module.other".into()]).unwrap();
            let hint = engine
                .plan(&renamed, &world, &narrow)
                .err()
                .unwrap()
                .remove(0)
                .hint
                .unwrap();
            let flags = words(hint.split_once(" add ").unwrap().1.trim_end_matches('.'));
            let wide = PlanOptions::from_flags(&flags).unwrap();
            assert_eq!(
                engine
                    .plan(&renamed, &world, &wide)
                    .unwrap()
                    .summary()
                    .moved,
                3
            );
        }
    }
}
