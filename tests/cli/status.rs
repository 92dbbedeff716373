//! The calendar of stars.

use pretty_assertions::assert_eq;

use crate::sandbox::{Sandbox, library};

/// A crate that does not compile, so any build would fail.
fn year(number: u32) -> Sandbox {
    let days = "#[aoc(day1, part1)] fn a() {} #[aoc(day2, part2, Only)] fn b() {} mod day3;";
    let files = [("src/lib.rs", &*library(number, days)), ("src/day3.rs", "fn half() {")];
    Sandbox::with_crate("stars", &files)
}

#[test]
fn each_part_of_each_unlocked_day_has_a_status() {
    let sandbox = year(2025);
    sandbox.write("input/2025/day1.guesses.toml", "[[accepted]]\npart = 1\nanswer = 7");
    sandbox.write("input/2025/day1.toml", "part2 = 8");
    // An answer that the site has rejected is no star, although it is recorded.
    sandbox.write("input/2025/day2.toml", "part2 = 9");
    let rejection = "[[rejected]]\npart = 2\nanswer = 9\nstatus = 'wrong'";
    sandbox.write("input/2025/day2.guesses.toml", rejection);

    let ran = sandbox.twisty("status --json").exits(0);
    assert!(ran.out.starts_with(r#"{"year":2025,"day":1,"part":1,"status":"accepted"}"#));
    let statuses = ran.fields("status");
    assert_eq!(statuses[..6], ["accepted", "recorded", "missing", "written", "written", "written"]);
    assert_eq!(statuses[6..], ["missing"; 17]);
    assert_eq!(
        sandbox.twisty("status").exits(0).out,
        "2025: ★ 1 accepted, ☆ 1 recorded, ○ 3 written, · 18 missing
   1 ★ ☆     2 · ○     3 ○ ○     4 · ·     5 · ·
   6 · ·     7 · ·     8 · ·     9 · ·    10 · ·
  11 · ·    12 ·
"
    );
    sandbox
        .twisty("status --markdown")
        .exits(0)
        .prints("| **5** |\n| :-: | :-: | :-: | :-: | :-: |\n| ★ ☆ | · ○ | ○ ○ | · · | · · |\n")
        .prints("| **11** | **12** |\n| · · | · |\n");

    sandbox.write("input/2025/day4.toml", "part3 = 1");
    sandbox.twisty("status").exits(2).tells("day4.toml").prints("1 accepted");
    assert_eq!(year(9999).twisty("status").exits(0).tells("no day of 9999").out, "");
}

#[test]
fn a_star_counts_unless_it_is_known_to_be_another_accounts() {
    let sandbox = year(2020);
    sandbox.copy_to("tests/released/af33d02/input", "input");
    let first = || sandbox.twisty("status --json").exits(0).fields("status").remove(0);
    assert_eq!(first(), "accepted");
    sandbox.write("input/2020/day1.txt", "somebody else's");
    assert_eq!(first(), "recorded");
    std::fs::remove_file(sandbox.path("input/2020/day1.txt")).unwrap();
    assert_eq!(first(), "accepted");
}

#[test]
fn outside_a_crate_it_shows_the_built_in_days() {
    let sandbox = Sandbox::with(&[("input/2016/day13.toml", "part1 = 92")]);
    sandbox.twisty("status").exits(0).prints("13 ☆ ○    14 ○ ○    15 ○ ○");
}
