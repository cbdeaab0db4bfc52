use super::*;

const BY_NAME: &str = "triggers_replace = local.names[count.index]";

fn moves(before: &str, edited: &str) -> Repair {
    let world = applied(&main_tf(before));
    engine()
        .moves(&main_tf(edited), &world, &PlanOptions::default())
        .unwrap()
}

#[test]
fn a_shift_gets_no_block_and_a_warning() {
    let repair = moves(
        &counted(r#"["a", "b", "c"]"#, BY_NAME),
        &counted(r#"["a", "c"]"#, BY_NAME),
    );
    assert!(repair.is_empty() && has_note(&repair, "moved cannot renumber a count"));
}

#[test]
fn a_rename_with_a_removal_moves_each_survivor() {
    let edited = counted(r#"["a", "c"]"#, BY_NAME).replace("web", "app");
    let repair = moves(&counted(r#"["a", "b", "c"]"#, BY_NAME), &edited);
    assert_eq!(repair.moved_blocks.matches("moved").count(), 2);
    assert_eq!(
        repair.after.unwrap().to_string(),
        "Plan: 0 to add, 0 to change, 1 to destroy."
    );
}

#[test]
fn a_block_that_is_still_declared_is_never_moved_whole() {
    let before = counted(r#"["a", "b"]"#, BY_NAME);
    let edited = counted(r#"["a", "b"]"#, BY_NAME).replace("web", "app")
        + "resource \"terraform_data\" \"web\" { count = 0 }\n";
    assert!(
        moves(&before, &edited)
            .moved_blocks
            .contains("from = terraform_data.web[0]")
    );
    let plan = engine().plan(
        &main_tf(&edited),
        &applied(&main_tf(&before)),
        &PlanOptions::default(),
    );
    let imported = engine().read_plan(plan.unwrap().json().as_bytes()).unwrap();
    assert!(
        imported
            .moves()
            .moved_blocks
            .contains("from = terraform_data.web[0]")
    );
}

#[test]
fn prevent_destroy_does_not_hide_the_moves() {
    let protected = |arguments| {
        format!(
            "resource \"terraform_data\" \"web\" {{\n{arguments}\ninput = 1\nlifecycle {{ prevent_destroy = true }}\n}}\n"
        )
    };
    let repair = moves(&protected("count = 1"), &protected("for_each = { a = 1 }"));
    assert_eq!((repair.before, repair.after.unwrap().moved), (None, 1));
}

#[test]
fn the_commands_run_in_their_order_for_any_edit() {
    let (engine, options) = (engine(), PlanOptions::default());
    let before = main_tf(&counted(r#"["a", "b", "c", "d"]"#, BY_NAME));
    for (names, destroyed) in [
        (r#"["b", "d"]"#, 2),
        (r#"["d", "a", "b", "c"]"#, 0),
        (r#"["x", "a", "c", "b", "d"]"#, 0),
    ] {
        let (files, mut world) = (main_tf(&counted(names, BY_NAME)), applied(&before));
        let repair = engine.renumber(&files, &world, &options).unwrap();
        for command in &repair.commands {
            world = engine.run(&files, &world, command).unwrap().world.unwrap();
        }
        let summary = engine.plan(&files, &world, &options).unwrap().summary();
        assert_eq!(
            (Some(summary), summary.destroy),
            (repair.after, destroyed),
            "{names}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_shell_reads_a_key_as_text() {
    let version = |names| {
        let call = "module \"app\" {\n source = \"./app\"\n for_each = toset([\"it's $(echo) `echo` !\"])\n}\n";
        Files::from([
            ("main.tf".into(), call.into()),
            ("app/main.tf".into(), counted(names, BY_NAME)),
        ])
    };
    let world = applied(&version(r#"["a"]"#));
    let repair = engine()
        .renumber(&version(r#"["b", "a"]"#), &world, &PlanOptions::default())
        .unwrap();
    let script = repair.commands[0].replace("terraform state mv", "printf '%s\\n'");
    let output = std::process::Command::new("sh")
        .args(["-c", &script])
        .output()
        .unwrap();
    let address =
        |index| format!("module.app[\"it's $(echo) `echo` !\"].terraform_data.web[{index}]\n");
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        address(0) + &address(1)
    );
}

fn blocks(before: &str, edited: &str) -> Repair {
    let (world, options) = (applied(&main_tf(before)), PlanOptions::default());
    engine().moves(&main_tf(edited), &world, &options).unwrap()
}

#[test]
fn a_rename_with_an_edit_is_moved_and_marked_as_likely() {
    let before = r#"resource "terraform_data" "db" {
  input = { engine = "postgres", size = 100, zone = "a", team = "shop" }
}"#;
    let repair = blocks(
        before,
        &before.replace("db", "orders").replace("shop", "billing"),
    );
    assert!(repair.moved_blocks.starts_with("# Likely:"));
    assert_eq!(repair.after.unwrap().destroy, 0);
}

#[test]
fn identical_objects_are_paired_by_what_refers_to_them_or_left_to_the_user() {
    let two = "resource \"terraform_data\" \"a\" {}\nresource \"terraform_data\" \"b\" {}\n";
    let keyed = "resource \"terraform_data\" \"ip\" { for_each = toset([\"one\", \"two\"]) }\n";
    let user =
        |of| format!("resource \"terraform_data\" \"site\" {{ input = terraform_data.{of}.id }}");
    let told = blocks(
        &(two.to_owned() + &user("a")),
        &(keyed.to_owned() + &user("ip[\"two\"]")),
    );
    let wanted = "\n  from = terraform_data.a\n  to   = terraform_data.ip[\"two\"]\n";
    assert!(told.moved_blocks.contains(wanted), "{}", told.moved_blocks);

    let open = blocks(two, keyed);
    assert_eq!((open.undecided, open.has_effect()), (2, false));
}

const NAMED: &str = "input = { name = local.names[count.index], size = 8 }";

/// A block over the same list, whose members hold nothing but the ids of `web`.
const HOLDERS: &str = "resource \"terraform_data\" \"record\" {
  count            = length(local.names)
  triggers_replace = terraform_data.web[count.index].id
}
";

#[test]
fn a_shift_beside_a_rename_gets_commands_as_well_as_blocks() {
    let edited = (counted(r#"["a", "c"]"#, BY_NAME) + HOLDERS).replace("web", "app");
    let repair = moves(&(counted(r#"["a", "b", "c"]"#, BY_NAME) + HOLDERS), &edited);
    assert!(repair.moved_blocks.contains("to   = terraform_data.app[1]"));
    assert_eq!(
        repair.commands.last().unwrap(),
        "terraform state mv 'terraform_data.record[2]' 'terraform_data.record[1]'"
    );
    assert!(has_note(&repair, "The blocks need these commands too"));
    assert_eq!(
        repair.after.unwrap().to_string(),
        "Plan: 0 to add, 0 to change, 2 to destroy."
    );
}

#[test]
fn holders_are_renumbered_with_objects_that_shifted_in_place() {
    let world = applied(&main_tf(&(counted(r#"["a", "b", "c"]"#, NAMED) + HOLDERS)));
    for (names, added) in [(r#"["b", "c", "a"]"#, 0), (r#"["a", "x", "b", "c"]"#, 2)] {
        let edited = main_tf(&(counted(names, NAMED) + HOLDERS));
        let repair = engine().renumber(&edited, &world, &PlanOptions::default());
        let after = repair.unwrap().after.unwrap();
        assert_eq!((after.add, after.change, after.destroy), (added, 0, 0));
    }
}

#[test]
fn a_removed_member_is_not_made_into_an_identical_new_one() {
    let holders = HOLDERS.replace(
        ".id\n",
        ".id\n  input = { name = local.names[count.index] }\n",
    );
    let before = counted(r#"["a", "b", "c"]"#, "input = 8") + &holders;
    let edited = (counted(r#"["a", "c", "d"]"#, "input = 8") + &holders)
        .replace("length(local.names)", "toset(local.names)")
        .replace("local.names[count.index]", "each.key")
        .replace("count.index", "each.key")
        .replace("count ", "for_each ");
    let blocks = moves(&before, &edited).moved_blocks;
    assert!(blocks.contains("\n  to   = terraform_data.web[\"c\"]"));
    assert!(!blocks.contains("\n  to   = terraform_data.web[\"d\"]"));
}

#[test]
fn a_renamed_call_does_not_make_one_entry_into_another() {
    let files = |call: &str, names: &str| {
        let mut files = main_tf(&format!("module \"{call}\" {{ source = \"./app\" }}\n"));
        files.insert("app/main.tf".into(), counted(names, NAMED));
        files
    };
    let (world, edited) = (
        applied(&files("old", r#"["ash", "elm", "oak"]"#)),
        files("new", r#"["ash", "fir", "oak"]"#),
    );
    let repair = engine().moves(&edited, &world, &PlanOptions::default());
    assert_eq!(
        actions(&with(&edited, &repair.unwrap().files), &world),
        [
            "Create module.new.terraform_data.web[1]",
            "Delete module.old.terraform_data.web[1]"
        ]
    );
}

#[test]
fn a_name_that_all_members_share_does_not_hide_a_shift() {
    let arguments = format!("{BY_NAME}\n  input = {{ name = \"worker\" }}");
    let world = applied(&main_tf(&counted(r#"["a", "b", "c"]"#, &arguments)));
    let edited = main_tf(&counted(r#"["a", "c", "d"]"#, &arguments));
    let repair = engine().renumber(&edited, &world, &PlanOptions::default());
    assert_eq!(
        repair.unwrap().after.unwrap().to_string(),
        "Plan: 1 to add, 0 to change, 1 to destroy."
    );
}

#[test]
fn a_migration_spares_an_object_that_a_block_gave_another_index() {
    let holders = HOLDERS.replace(
        ".id\n",
        ".id\n  input = { name = local.names[count.index] }\n",
    );
    let before = counted(r#"["ash", "elm", "oak"]"#, "input = 8") + &holders;
    let edited = before.replace(r#""elm", "#, "").replace("web", "app");
    // The blocks are taken, and the commands that belong with them are not run.
    let edited = edited.clone() + &moves(&before, &edited).moved_blocks;
    let refusal = migrate(&before, &edited, "terraform_data.app")
        .err()
        .unwrap();
    assert_eq!(refusal[0].summary, "The repair would destroy more");
}
