//! Unit tests as checks, and examples that are taken from a page.

use pretty_assertions::assert_eq;

use crate::sandbox::{Running, Sandbox, TWISTY, library};
use crate::stand_in::{Response, StandIn, page, says};

const SUM: &str = "#[aoc(day1, part1)]
    fn sum(text: &str) -> u32 { text.lines().flat_map(str::parse::<u32>).sum() }";

/// Its wording suggests the first block, whose sum is 3, for the second block's answer.
const MISLEADING: &str = "<article><h2>--- Day 1: Pebbles ---</h2>\
    <p>For example:</p><pre><code>1\n2\n</code></pre><p>Their sum is <code><em>9</em></code>.</p>\
    <p>Or rather:</p><pre><code>4\n5\n</code></pre><p>What is the sum of yours?</p></article>";

fn summing(page: &str) -> (StandIn, Sandbox) {
    let page = page.to_owned();
    let site = StandIn::start(move |request| match request.split_once(' ').unwrap().1 {
        "/2020/day/1" => Response::Status(200, page.clone()),
        "/2020/day/1/input" => Response::Status(200, "10\n20\n".into()),
        "/2020/day/1/answer level=1&answer=30" => says("That's the right answer!"),
        _ => says("That's not the right answer."),
    });
    (site, Sandbox::with_crate("summing", &[("src/lib.rs", &library(2020, SUM))]))
}

#[test]
#[ignore = "needs curl"]
fn an_example_that_was_taken_wrongly_is_corrected_by_the_suggested_command() {
    let (site, sandbox) = summing(MISLEADING);
    let twisty = |arguments: &str| site.twisty(&sandbox, arguments);
    twisty("fetch 1").exits(0);
    let failed = twisty("check --json").exits(1).tells("may be the example that is wrong");
    assert_eq!(failed.fields("status unconfirmed"), ["wrong true"]);
    twisty("submit --yes").exits(1).prints("an example fails");
    let watcher = Running::start(sandbox.command(TWISTY).args(["watch", "--json"]));
    assert_eq!([watcher.next("answer"), watcher.next("answer")], ["3", "30"]);
    drop(watcher);

    let suggested = failed.err.lines().find_map(|line| line.strip_prefix("    twisty ")).unwrap();
    assert_eq!(suggested, "example 1 --block 2 --part1 9");
    twisty(suggested).exits(0);
    twisty("fetch 1").exits(0);
    assert_eq!(twisty("check --json").exits(0).fields("answer unconfirmed"), ["9 null"]);
    twisty("submit --yes").exits(0).prints("30 right");
}

#[test]
#[ignore = "needs curl"]
fn the_variant_that_the_user_trusts_is_sent_if_its_own_examples_pass() {
    let (site, sandbox) = summing("");
    let variants = "#[aoc(day1, part1)] fn wrong(_: &str) -> u8 { 7 }
        #[aoc(day1, part1, Lucky)] fn lucky(_: &str) -> u8 { 9 }";
    let trusted = SUM.replace("part1)", "part1, Sum)");
    sandbox.write("src/lib.rs", library(2020, &format!("{variants}\n{trusted}")));
    sandbox.write("input/2020/day1.txt", "10\n20\n");
    sandbox.write("input/2020/examples/day1/sample.txt", "4\n5\n");
    sandbox.write("input/2020/examples/day1/sample.toml", "part1 = 9");
    let submit = |flags: &str| site.twisty(&sandbox, format!("submit --yes {flags}").trim_end());
    submit("").exits(1).prints("held-back").tells("submit --variant NAME");
    submit("--variant default").exits(1).prints("an example fails");
    submit("--variant None").exits(2).tells("default, Lucky, Sum");
    let rejected = submit("--variant Lucky").exits(1).prints("9 wrong");
    assert!(
        rejected
            .out
            .lines()
            .last()
            .unwrap()
            .contains("twisty shrink 1 -p 1 --variant Lucky --with")
    );
    submit("--variant sum").exits(0).prints("30 right");
}

#[test]
#[ignore = "builds other crates"]
fn an_example_is_given_variables_with_or_without_its_page() {
    let day = "#[aoc(day1, part1)] fn size(_: &str) -> String { std::env::var(\"SIZE\").unwrap() }";
    let files = [("src/lib.rs", &*library(2020, day)), ("page.html", MISLEADING)];
    let sandbox = Sandbox::with_crate("variables", &files);
    sandbox.twisty("example 1 --env SIZE=9").exits(2).tells("sample.txt: the input is missing");
    sandbox.twisty("fetch 1 --page page.html").exits(0);
    sandbox.twisty("example 1 --block 2 --part1 7 --name other --env SIZE=7 --env A==").exits(0);
    std::fs::remove_dir_all(sandbox.path("input/2020/pages")).unwrap();
    sandbox.twisty("example 1 --env SIZE=9").exits(0).prints("env.SIZE = 9");
    let checked = sandbox.twisty("check --json").exits(0);
    assert_eq!(checked.fields("answer unconfirmed"), ["7 null", "9 true"]);
    let stored = sandbox.read("input/2020/examples/day1/other.toml");
    assert_eq!(stored, "part1 = 7\n\n[env]\nSIZE = 7\nA = \"=\"\n");
    for variable in ["SIZE", "=1", "part2=1"] {
        sandbox.twisty(&format!("example 1 --env {variable}")).exits(2).tells("invalid value");
    }
}

#[test]
#[ignore = "needs curl"]
fn a_star_removes_the_unconfirmed_example_that_failed() {
    let other_value = "<p>They weigh <code><em>3</em></code>.</p><p>Their sum";
    let (site, sandbox) =
        summing(&MISLEADING.replace("4\n5", "4").replace("<p>Their sum", other_value));
    site.twisty(&sandbox, "fetch 1").exits(0);
    sandbox.twisty("check").exits(1).tells("twisty example 1 --block 1 --part1 3");
    site.twisty(&sandbox, "submit --yes --force").exits(0).tells("removed the unconfirmed example");
    site.twisty(&sandbox, "fetch 1").exits(0);
    sandbox.twisty("check").exits(0).prints("1 passed");
    assert!(!sandbox.path("input/2020/examples/day1/sample.txt").exists());

    // Where the user wrote the text, only the page's answer goes.
    let (site, sandbox) = summing(MISLEADING);
    let own = ["txt", "toml"].map(|it| format!("input/2020/examples/day1/sample.{it}"));
    sandbox.write(&own[0], "1\n2");
    site.twisty(&sandbox, "fetch 1").exits(0).prints("part1 = 9");
    site.twisty(&sandbox, "submit --yes --force").exits(0);
    assert_eq!(own.map(|it| sandbox.read(&it)), ["1\n2", ""]);
}

#[test]
fn a_saved_page_is_listed_read_and_stored_from() {
    let sandbox = Sandbox::with_crate("pages", &[("src/lib.rs", &library(2020, ""))]);
    sandbox.twisty("read 1").exits(2).tells("twisty fetch 1");
    sandbox.copy_to("tests/cases/pages", ".");
    sandbox
        .twisty("fetch 1 --page single-file.mhtml")
        .exits(2)
        .tells("save the day's page as HTML");
    sandbox.twisty("fetch 1 --page comment.html").exits(0).prints("part1 = 3");
    assert_eq!(sandbox.read("input/2020/examples/day1/sample.txt"), "1 → 2\n");

    sandbox.write("page.html", MISLEADING.replace("Or rather", "Or \u{1b}[2J&#27;[2J rather"));
    sandbox.twisty("fetch --page page.html").exits(0);
    assert!(
        !sandbox.twisty("read --color always").exits(0).prints("Pebbles").out.contains("\u{1b}[2J")
    );
    sandbox.twisty("read -p 2").exits(2).tells("no part 2");
    sandbox.twisty("example").exits(0).prints("Block 2").prints("Emphasised in part 1: 9");
    sandbox.twisty("example 1 --block 3").exits(2).tells("has 2 blocks");
    sandbox.twisty("example 1 --block 2 --part1 -9").exits(0);
    sandbox.twisty("example 1 --block 1 --part1 3").exits(2).tells("--force");
    sandbox.twisty("example 1 --block 1 --part1 3 --force").exits(0);
    // The user has corrected this file, so the page's answer does not return.
    sandbox.twisty("fetch --page page.html").exits(0);
    assert_eq!(sandbox.read("input/2020/examples/day1/sample.toml"), "part1 = 3\n");
}

#[test]
#[ignore = "needs curl"]
fn unit_tests_are_checks() {
    let (site, sandbox) = summing("");
    let write_tests = |tests: &str| {
        sandbox.write("src/first.rs", format!("{SUM} #[cfg(test)] mod tests {{ {tests} }}"));
    };
    sandbox.write(
        "src/lib.rs",
        library(2020, "mod first; mod day2; #[test] fn of_no_day() { panic!() }"),
    );
    sandbox.write("src/day2.rs", "#[aoc(day2, part1)] fn b(_: &str) -> u8 { 2 }");
    sandbox.write("input/2020/day1.txt", "10\n20");
    write_tests(
        "#[test] fn a() { assert_eq!(super::sum(\"1\"), 1) }
        #[test] fn b() { assert_eq!(super::sum(\"1\"), 2, \"one short\") }
        #[test] fn c() { loop { std::thread::park() } }
        #[test] fn d() { std::process::exit(0) }
        #[test] #[ignore] fn e() { panic!() }",
    );
    sandbox.twisty("check").exits(1).tells("twisty check --tests");
    let ran = sandbox
        .twisty("check --tests --json --timeout 3")
        .exits(1)
        .tells("one short")
        .tells("left out 1 test");
    let statuses = ["a ok", "b wrong", "c timeout", "d wrong"];
    assert_eq!(ran.fields("day test status"), statuses.map(|it| format!("1 first::tests::{it}")));

    write_tests("#[test] fn a() { missing() }");
    sandbox.twisty("check --tests").exits(1).tells("unit tests do not compile");
    site.twisty(&sandbox, "submit 1 --yes").exits(1).prints("do not compile");
    let maker = "macro_rules! example { () => { #[test] fn a() { panic!() } } }";
    sandbox.write("src/lib.rs", library(2020, &format!("{maker} mod first; mod day2;")));
    sandbox.write("src/first.rs", format!("{SUM} example!();"));
    site.twisty(&sandbox, "submit 1 --yes").exits(1).prints("a unit test fails");
    site.twisty(&sandbox, "submit 1 --no-tests").exits(2).tells("--yes sends 30");

    // `watch` starts on day 2, and then follows the file that is saved.
    let watcher = Running::start(sandbox.command(TWISTY).args(["watch", "--json"]));
    assert_eq!(watcher.next("status"), "bad-input");
    write_tests("#[test] fn part2_sample() { panic!() }");
    let mut statuses = [watcher.next("status"), watcher.next("status")];
    statuses.sort();
    assert_eq!(statuses, ["ok", "wrong"]);
    drop(watcher);
    site.twisty(&sandbox, "submit 1 --yes").exits(0).prints("30 right");
}

#[test]
#[ignore = "needs curl"]
fn check_passes_after_a_first_star_although_part_two_is_not_written() {
    let mut accepted = Vec::new();
    let site = StandIn::start(move |request| match request {
        "GET /2020/day/1" => Response::Status(200, page(&accepted)),
        "GET /2020/day/1/input" => Response::Status(200, "10\n20\n30\n".into()),
        _ => {
            accepted.push("60");
            says("That's the right answer!")
        }
    });
    let sandbox = Sandbox::with_case("recorded-then-rejected");
    site.twisty(&sandbox, "submit --yes").exits(0).prints("part2 = 24");
    sandbox.twisty("check").exits(0).tells("part 2 is unchecked");
}

#[test]
fn an_example_that_only_has_settings_added_gains_part_two() {
    let sandbox = Sandbox::with_crate("settings", &[("src/lib.rs", &library(2020, ""))]);
    sandbox.copy_to("tests/cases/pages", ".");
    let file = "input/2020/examples/day2/sample.toml";
    sandbox.twisty("fetch 2 --page before-star.html").exits(0);
    sandbox.write(file, sandbox.read(file) + "timeout = 9\n[env]\nSIZE = 7\n");
    sandbox.twisty("fetch 2 --page after-star.html").exits(0);
    let answers = sandbox.read(file);
    assert!(
        answers.contains("part2 = 30\n") && answers.ends_with("[env]\nSIZE = 7\n"),
        "{answers}"
    );
}

#[test]
#[ignore = "builds other crates"]
fn a_test_that_days_share_runs_once_and_stops_the_recording_of_each() {
    let days = "#[aoc(day1, part1)] fn a(_: &str) -> u8 { 1 } #[aoc(day2, part1)] fn b(_: &str) -> u8 { 2 }";
    let inputs = [("input/2020/day1.txt", "x"), ("input/2020/day2.txt", "x")];
    let sandbox = Sandbox::with_crate("one-file", &inputs);
    for body in ["panic!()", "missing()"] {
        sandbox
            .write("src/lib.rs", library(2020, &format!("{days} #[test] fn both() {{ {body} }}")));
        let ran = sandbox.twisty("check --tests --record").exits(1).prints("0 passed, 1 failed");
        ran.tells("did not record day 1").tells("did not record day 2");
    }
}
