use super::*;

const WEB: &str = "terraform_data.web";
const BY_NAME: &str = "triggers_replace = local.names[count.index]";

/// The text that a refusal points at.
fn obstacle(text: &str) -> String {
    let errors = migrate(text, text, WEB).unwrap_err();
    assert!(!format!("{:?}", (&errors[0].detail, &errors[0].hint)).contains("hunter2"));
    text[errors[0].place.clone().unwrap().bytes].to_owned()
}

fn actions_after(before: &str, edited: &str) -> Vec<String> {
    let repair = migrate(before, edited, WEB).unwrap();
    actions(
        &with(&main_tf(edited), &repair.files),
        &applied(&main_tf(before)),
    )
}

#[test]
fn every_edit_of_a_list_destroys_only_what_it_removed() {
    let list = |names: &str| format!("{:?}", names.split(' ').collect::<Vec<_>>());
    for arguments in [
        BY_NAME,
        "input = upper(element(local.names, count.index))",
        "triggers_replace = \"${local.names[count.index]}${count.index}\"",
        "input = { hash = md5(local.names[count.index]), slot = count.index % 2 }\n  triggers_replace = count.index",
    ] {
        let before = counted(&list("oak elm ash fir"), arguments);
        for (edit, expected) in [
            ("oak elm ash fir", &[][..]),
            ("fir ash elm oak", &[]),
            ("elm ash fir", &["Delete terraform_data.web[0]"]),
            (
                "oak fir",
                &[
                    "Delete terraform_data.web[1]",
                    "Delete terraform_data.web[2]",
                ],
            ),
            (
                "oak yew elm ash fir",
                &["Create terraform_data.web[\"yew\"]"],
            ),
            (
                "ash",
                &[
                    "Delete terraform_data.web[0]",
                    "Delete terraform_data.web[1]",
                    "Delete terraform_data.web[3]",
                ],
            ),
        ] {
            assert_eq!(
                actions_after(&before, &counted(&list(edit), arguments)),
                expected,
                "{arguments}: {edit}"
            );
        }
    }
}

#[test]
fn once_migrated_an_entry_goes_alone() {
    let text = counted(
        r#"["a", "b", "c"]"#,
        "triggers_replace = cidrsubnet(\"10.0.0.0/8\", 8, count.index)",
    );
    let files = with(
        &main_tf(&text),
        &migrate(&text, &text, "terraform_data.web[2]")
            .unwrap()
            .files,
    );
    let removed = main_tf(&files["main.tf"].replace(r#"["a", "b""#, r#"["b""#));
    assert_eq!(
        actions(&removed, &applied(&main_tf(&text))),
        ["Delete terraform_data.web[0]"]
    );
}

#[test]
fn a_removal_and_an_addition_are_not_taken_for_a_rename() {
    let arguments = "input = local.names[count.index]";
    let (before, edited) = (
        counted(r#"["a", "b", "c"]"#, arguments),
        counted(r#"["b", "c", "d"]"#, arguments),
    );
    assert_eq!(
        actions_after(&before, &edited),
        [
            "Delete terraform_data.web[0]",
            "Create terraform_data.web[\"d\"]"
        ]
    );
}

#[test]
fn raised_sizes_are_not_taken_for_a_shift() {
    let arguments = "input = values(local.names)[count.index]";
    let (before, edited) = (
        counted("{ a = 32, b = 64 }", arguments),
        counted("{ a = 64, b = 128 }", arguments),
    );
    assert_eq!(
        actions_after(&before, &edited),
        [
            "Update terraform_data.web[0]",
            "Update terraform_data.web[1]"
        ]
    );
}

#[test]
fn instances_that_look_alike_are_said_to() {
    let sized = |sizes| counted(sizes, "input = values(local.names)[count.index]");
    let before = sized("{ a = 1, b = 5, c = 5 }");
    let warns = |sizes| {
        has_note(
            &migrate(&before, &sized(sizes), WEB).unwrap(),
            "These instances cannot be told apart",
        )
    };
    assert!(warns("{ a = 1, c = 5 }"));
    assert!(!warns("{ b = 5, c = 5 }"));
    assert_eq!(
        actions_after(&before, &sized("{ b = 5, c = 5 }")),
        ["Delete terraform_data.web[0]"]
    );
}

#[test]
fn a_refusal_points_at_what_stands_in_the_way() {
    assert_eq!(obstacle(&counted(r#"["a", "a"]"#, BY_NAME)), "local.names");
    assert_eq!(
        obstacle(&counted(r#"["a", sensitive("hunter2")]"#, BY_NAME)),
        "local.names"
    );
    let ids = counted("[terraform_data.other.id]", BY_NAME)
        + "resource \"terraform_data\" \"other\" {}\n";
    assert_eq!(obstacle(&ids), "local.names");
    let provisioner =
        "provisioner \"local-exec\" {\n when = destroy\n command = \"echo ${count.index}\"\n}";
    assert_eq!(obstacle(&counted(r#"["a"]"#, provisioner)), "count.index");
    assert_eq!(
        obstacle("resource \"terraform_data\" \"web\" {\n count = true ? 1 : 0\n}"),
        "true ? 1 : 0"
    );
    assert_eq!(
        obstacle("resource \"terraform_data\" \"web\" { count = 3 }"),
        "3"
    );
}

#[test]
fn a_secret_is_never_a_key_or_a_held_value() {
    let users = r#"[{ key = sensitive("hunter2"), login = "ann" }, { key = sensitive("hunter3"), login = "bob" }]"#;
    let text = counted(
        users,
        "input = local.names[count.index]\n  triggers_replace = local.pins[count.index]",
    ) + "locals {\n  pins = [for at, user in local.names : \"${user.key}-${at}\"]\n}\n";
    let repair = migrate(&text, &text, WEB).unwrap();
    assert!(repair.moved_blocks.contains(r#"web["ann"]"#));
    assert_eq!(repair.files[0].after.matches("hunter").count(), 2);
    assert!(!format!("{:?}", repair.notes).contains("hunter"));
}

#[test]
fn a_condition_still_guards_a_null_list() {
    let text = r#"variable "users" { default = [{ name = "ann" }] }
resource "terraform_data" "web" {
  count = var.users == null ? 0 : length(var.users)
  input = var.users[count.index].name
}
output "ids" { value = terraform_data.web[*].id }
"#;
    let after = &migrate(text, text, WEB).unwrap().files[0].after;
    let switched_off = main_tf(&after.replace(r#"[{ name = "ann" }]"#, "null"));
    assert_eq!(
        actions(&switched_off, &applied(&main_tf(text))),
        ["Delete terraform_data.web[0]"]
    );
}

#[test]
fn a_blocked_try_at_renumbering_is_taken_out() {
    let blocked = "\nmoved {\n  from = terraform_data.web[2]\n  to   = terraform_data.web[1]\n}\n";
    let edited = counted(r#"["a", "c"]"#, BY_NAME) + blocked;
    assert_eq!(
        actions_after(&counted(r#"["a", "b", "c"]"#, BY_NAME), &edited),
        ["Delete terraform_data.web[1]"]
    );
}

#[test]
fn a_neighbour_is_still_the_next_in_the_list() {
    let text = counted(
        r#"["b", "a"]"#,
        "input = [local.names[count.index], element(local.names, count.index + 1)]",
    );
    let after = &migrate(&text, &text, WEB).unwrap().files[0].after;
    assert!(after.contains("[each.key, element(local.names, index(local.names, each.key) + 1)]"));
}

#[test]
fn another_block_over_the_list_changes_only_if_it_has_shifted() {
    let both = |names| {
        counted(names, BY_NAME)
            + &format!(
                "resource \"terraform_data\" \"db\" {{\n  count = length(local.names)\n  {BY_NAME}\n}}\n"
            )
    };
    let before = both(r#"["a", "b"]"#);
    let repair = migrate(&before, &before, WEB).unwrap();
    assert!(
        has_note(&repair, "Other blocks still use count") && !repair.moved_blocks.contains("db")
    );
    assert_eq!(
        actions_after(&before, &both(r#"["b"]"#)),
        [
            "Delete terraform_data.db[0]",
            "Delete terraform_data.web[0]"
        ]
    );
}

#[test]
fn the_toggle_plans_the_same_edit_under_for_each() {
    let version = |names| {
        main_tf(&counted(
            names,
            "triggers_replace = [local.names[count.index], count.index]",
        ))
    };
    let (before, edited) = (version(r#"["a", "b", "c"]"#), version(r#"["a", "c"]"#));
    let restyled = engine()
        .as_for_each(&before, &edited, &applied(&before), &PlanOptions::default())
        .unwrap();
    assert!(actions(&with(&before, &restyled.applied), &restyled.world).is_empty());
    assert_eq!(
        actions(&with(&edited, &restyled.edited), &restyled.world),
        ["Delete terraform_data.web[\"b\"]"]
    );
    assert!(!restyled.edited[0].after.contains("moved"));
}

#[test]
fn a_block_that_counts_the_ids_in_a_local_follows() {
    let follower = "locals {\n  ids = [for web in terraform_data.web : web.id]\n}\n\
        resource \"terraform_data\" \"dns\" {\n  count = length(local.ids)\n  triggers_replace = local.ids[count.index]\n}\n";
    let version = |names| counted(names, "input = local.names[count.index]") + follower;
    assert_eq!(
        actions_after(&version(r#"["a", "b", "c"]"#), &version(r#"["a", "c"]"#)),
        [
            "Delete terraform_data.dns[1]",
            "Delete terraform_data.web[1]"
        ]
    );
}

#[test]
fn the_pairs_of_a_product_are_joined_into_keys() {
    let version = |users| counted(&format!("setproduct({users}, [\"r\", \"w\"])"), BY_NAME);
    let repair = migrate(&version(r#"["a", "b"]"#), &version(r#"["b"]"#), WEB).unwrap();
    assert!(
        repair
            .moved_blocks
            .contains("web[3]\n  to   = terraform_data.web[\"b-w\"]")
    );
    assert_eq!(repair.after.unwrap().destroy, 2);
}

#[test]
fn the_toggle_rewrites_each_list_and_leaves_a_switch() {
    let version = |zones| {
        let subnets = counted(zones, BY_NAME)
            .replace("names", "zones")
            .replace("web", "subnet");
        let placed = "input = [local.names[count.index], terraform_data.subnet[1].id]";
        let switch = "resource \"terraform_data\" \"bastion\" { count = 1 }\n";
        main_tf(&(subnets + &counted(r#"["a", "b"]"#, placed) + switch))
    };
    let (before, edited) = (version(r#"["x", "y", "z"]"#), version(r#"["y", "z"]"#));
    let restyled = engine()
        .as_for_each(&before, &edited, &applied(&before), &PlanOptions::default())
        .unwrap();
    assert_eq!(restyled.edited[0].after.matches("for_each").count(), 2);
    assert_eq!(restyled.obstacles.len(), 1);
    assert_eq!(
        actions(&with(&edited, &restyled.edited), &restyled.world),
        ["Delete terraform_data.subnet[\"x\"]"]
    );
}
