//! Edits that resemble a shift or a rename, and are neither.

use super::check;

#[track_caller]
fn innocent(text: &str) {
    check(text, [""; 3]);
}

#[test]
fn an_entry_takes_its_neighbours_value() {
    for read in ["local.n[count.index]", "element(local.n, count.index)"] {
        for list in [
            r#"["s", <["s"|"l"]>, "l"]"#,
            r#"["s", <["s"|"m"]>, "l"]"#,
            r#"["s", <["m"|"l"]>, "l"]"#,
        ] {
            innocent(&format!(
                r#"locals {{ n = {list} }}
                resource "td" "w" {{ ; count = 3 ; triggers_replace = {read} ; }}"#
            ));
        }
    }
}

#[test]
fn every_size_goes_up_a_step() {
    innocent(
        r#"resource "td" "w" { ; count = 3 ; input = <[[32, 64, 128]|[64, 128, 256]]>[count.index] ; }"#,
    );
    innocent(
        r#"locals { n = <[["t3.micro", "t3.small"]|["t3.small", "t3.large"]]> }
        resource "aws_instance" "w" { ; count = 2 ; ami = "ami-1" ; instance_type = local.n[count.index] ; tags = { Name = "web-${count.index}" } ; }"#,
    );
}

#[test]
fn numbering_starts_from_one() {
    innocent(r#"resource "td" "w" { ; count = 3 ; input = "web-${count.index<[| + 1]>}" ; }"#);
}

#[test]
fn named_things_swap_a_setting() {
    innocent(
        r#"resource "td" "w" { ; for_each = { blue = <["v1"|"v2"]>, green = <["v2"|"v1"]> } ; triggers_replace = each.value ; }"#,
    );
    innocent(
        r#"locals { n = [{ name = "a", size = <[1|2]> }, { name = "b", size = <[2|1]> }] }
        resource "td" "w" { ; count = 2 ; input = local.n[count.index].name ; triggers_replace = local.n[count.index].size ; }"#,
    );
}

#[test]
fn the_last_goes_and_another_takes_its_size() {
    innocent(
        r#"locals { n = [{ name = "a", size = <[1|2]> }<[, { name = "b", size = 2 }|]>] }
        resource "td" "w" { ; count = length(local.n) ; input = local.n[count.index] ; }"#,
    );
}

#[test]
fn one_member_is_swapped_for_another() {
    innocent(
        r#"resource "aws_instance" "w" { ; for_each = toset(["a", <["b"|"d"]>]) ; ami = "ami-1" ; instance_type = "t3.micro" ; tags = { Name = each.key } ; }
        resource "aws_eip" "e" { ; for_each = aws_instance.w ; instance = each.value.id ; }"#,
    );
    innocent(
        r#"resource "td" "w" { ; count = 3 ; triggers_replace = ["a", <["b"|"x"]>, "c"][count.index] ; }"#,
    );
}

#[test]
fn one_block_goes_and_an_unrelated_one_comes() {
    innocent(r#"resource "td" "<[a|b]>" { input = <["x"|"y"]> }"#);
    innocent(r#"resource "td" "<[a|b]>" { <[input = "x"|]> }"#);
    innocent(
        r#"resource "td" "n" { triggers_replace = <[1|2]> }
        resource "td" "<[a|b]>" { input = <["x"|td.n.id]> }"#,
    );
    innocent(r#"resource "aws_sqs_queue" "<[a|b]>" { <[name = "orders"|delay_seconds = 0]> }"#);
}

#[test]
fn it_would_be_replaced_anyway() {
    innocent(
        r#"resource "aws_instance" "<[web|app]>" { ; ami = <["ami-1"|"ami-2"]> ; instance_type = "t3.micro" ; tags = { Name = "web" } ; }"#,
    );
    innocent(
        r#"locals { n = ["a", <["b", |]>"c"] }
        resource "aws_instance" "w" { ; count = length(local.n) ; ami = <["ami-1"|"ami-2"]> ; instance_type = "t3.micro" ; tags = { Name = local.n[count.index] } ; }"#,
    );
}

#[test]
fn fewer_identical_things_get_keys() {
    innocent(
        r#"resource "td" "w" { ; <[count = 3|for_each = toset(["x", "y"])]> ; input = "same" ; }"#,
    );
}

#[test]
fn a_dealt_zone_is_edited() {
    innocent(
        r#"locals { z = ["a", <["b"|"x"]>] }
        resource "td" "w" { ; count = 5 ; triggers_replace = element(local.z, count.index) ; }"#,
    );
}

#[test]
fn a_reader_points_at_another_position() {
    innocent(
        r#"resource "td" "s" { ; count = 2 ; input = count.index ; }
        resource "td" "w" { triggers_replace = td.s[<[0|1]>].id }"#,
    );
}

#[test]
fn a_dependant_has_a_reason_of_its_own() {
    check(
        r#"resource "td" "<[db|main]>" { input = "orders" }
        resource "td" "app" { triggers_replace = [td.<[db|main]>.id, <["v1"|"v2"]>] }"#,
        ["db"; 3],
    );
}

#[test]
fn a_numbered_key_goes_and_its_neighbour_grows() {
    innocent(
        r#"resource "td" "d" { ; for_each = { "1" = 32, <["2" = 64, |]>"3" = <[128|64]> } ; input = each.value ; }"#,
    );
}

#[test]
fn the_last_goes_while_a_range_is_edited() {
    innocent(
        r#"locals { n = ["a", "b"<[, "c"|]>] }
        resource "td" "s" { ; for_each = toset(local.n) ; triggers_replace = cidrsubnet(<["10.0.0.0/16"|"10.1.0.0/16"]>, 8, index(local.n, each.key)) ; }"#,
    );
}

#[test]
fn the_position_is_in_another_field() {
    innocent(
        r#"locals { n = [{ name = "a", size = <[1|2]> }<[, { name = "b", size = 2 }|]>] }
        resource "td" "w" { ; for_each = { for i, n in local.n : n.name => merge(n, { i = i }) } ; input = each.value.size ; }"#,
    );
}
