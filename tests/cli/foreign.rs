//! Other people's crates, built for real.

use pretty_assertions::assert_eq;

use crate::sandbox::{Running, Sandbox, TWISTY, library, manifest};

const UNRULY: &str = r#"
use aoc_runner_derive::{aoc, aoc_generator};

#[aoc_generator(day1)]
fn parse(input: &str) -> Result<Vec<u64>, std::num::ParseIntError> { input.lines().map(str::parse).collect() }

#[aoc(day1, part1)]
fn right(numbers: &[u64]) -> u64 { numbers.iter().sum() }
#[aoc(day1, part1, Wrong)]
fn wrong(numbers: &[u64]) -> u64 { numbers[0] }
#[aoc(day1, part1, Fails)]
fn fails(_: &[u64]) -> Result<u64, &'static str> { Err("too hard") }
#[aoc(day1, part1, Panics)]
fn panics(_: &[u64]) -> u64 { panic!("off by one") }
#[aoc(day1, part1, Hangs)]
fn hangs(_: &[u64]) -> u64 { eprintln!("settling in"); loop { std::thread::park() } }
#[aoc(day1, part1, Overflows)]
#[allow(unconditional_recursion)]
fn overflows(numbers: &[u64]) -> u64 { std::hint::black_box(overflows(numbers)) + 1 }
#[aoc(day1, part1, Exits)]
fn exits(_: &[u64]) -> u64 { std::process::exit(0) }
#[aoc(day1, part1, Noisy)]
fn noisy(numbers: &[u64]) -> u64 { print!("debugging"); right(numbers) }

#[cfg(any())]
#[aoc(day1, part1, SwitchedOff)]
fn switched_off(_: &[u64]) -> u64 { 0 }

aoc_runner_derive::aoc_lib! { year = 2020 }
"#;

#[test]
fn each_way_to_fail_is_told_apart() {
    let sandbox =
        Sandbox::with_crate("unruly", &[("src/lib.rs", UNRULY), ("input/2020/day1.txt", "1\n2\n")]);
    let statuses = |wrong: &str| {
        let wrong = format!("Wrong {wrong}");
        [
            "default ok",
            &wrong,
            "Fails error",
            "Panics panic",
            "Hangs timeout",
            "Overflows panic",
            "Exits panic",
            "Noisy ok",
        ]
        .map(String::from)
    };
    let compared = sandbox.twisty("compare --json --timeout 2").exits(1);
    assert_eq!(compared.fields("variant status"), statuses("disagrees"));
    assert_eq!(compared.err.matches("debugging").count(), 1);
    sandbox.twisty("check --record --timeout 2").exits(1).tells("did not record");
    assert!(!sandbox.path("input/2020/day1.toml").exists());

    sandbox.write("input/2020/day1.toml", "part1 = 3");
    let checked = sandbox.twisty("check --json --timeout 2").exits(1);
    assert_eq!(checked.fields("variant status"), statuses("wrong"));
    let checked =
        checked.tells("too hard").tells("lib.rs:14:31: off by one").tells("stack overflow");
    checked.tells("exited with code 0").tells("expected 3");

    let shrunk = sandbox.twisty("shrink --variant default --variant Wrong").exits(0);
    assert_eq!(shrunk.tells("default: 3").tells("Wrong: 1").out, "1\n2\n");
    let noisy = |flags| sandbox.twisty(&format!("check --variant Noisy{flags}")).exits(0).err;
    assert!(
        noisy("").contains("Noisy, on input/2020/day1.txt:\ndebugging")
            && !noisy(" --quiet").contains("debugging")
    );

    sandbox.twisty_in("", "run -i -", "one").exits(2).tells("invalid digit");
}

#[test]
#[ignore = "builds other crates"]
fn a_workspace_of_years_works_unchanged() {
    let root = "[workspace]\nresolver = \"2\"\nmembers = [\"old\", \"new\"]\n\n[profile.release]\ndebug-assertions = true\npanic = \"abort\"\n";
    let nested = r#"
        #[aoc(day7, part1)] fn text(input: &str) -> String { format!("{input:?} {}", cfg!(debug_assertions)) }
        #[aoc(day7, part2)] fn aborts(_: &str) -> u8 { panic!("no unwinding") }
        macro_rules! variant { ($name:ident) => { #[aoc(day7, part1, $name)] fn made(_: &str) -> u8 { 7 } } }
        variant!(Made);"#;
    let sandbox = Sandbox::with_crate(
        "",
        &[
            ("Cargo.toml", root),
            ("old/Cargo.toml", &format!("{}\n[lib]\nname = \"renamed\"\n", manifest("year-old"))),
            ("old/src/lib.rs", &library(2015, "mod days;")),
            ("old/src/days/mod.rs", "mod day07;"),
            ("old/src/days/day07.rs", nested),
            ("old/input/2015/day7.txt", "\u{feff}  a\r\nb\r\n"),
            ("new/Cargo.toml", &manifest("year-new")),
            ("new/src/lib.rs", &library(2025, "")),
        ],
    );
    sandbox.twisty("run -p 1").exits(0).tells("2025 has no days yet");

    let ran = sandbox.twisty_in("old/src/days", "run --json", "").exits(1).tells("no unwinding");
    assert_eq!(
        ran.fields("year day answer status"),
        [r#"2015 7 "  a\nb" true ok"#, "2015 7 null panic"]
    );
    sandbox.twisty_in("old", "run --variant made", "").exits(0).prints("(Made): 7");
    assert!(!sandbox.path("old/target").exists());

    sandbox.twisty_in("new", "new 13", "").exits(2).tells("12 days");
    sandbox.twisty_in("new", "new 12", "").exits(0);
    let ran = sandbox
        .twisty_in("new", "run --json", "")
        .exits(2)
        .tells("input/2025/day12.txt: the input is empty");
    assert_eq!(ran.fields("day part"), ["12 1"]);
}

#[test]
#[ignore = "builds other crates"]
fn new_overwrites_nothing() {
    let day = "#[aoc(day2, part1)] fn part1(_: &str) -> u8 { 0 }";
    let files = [
        ("src/lib.rs", &*library(2020, day)),
        ("src/day3.rs", "// notes"),
        ("input/2020/day4.txt", "mine"),
    ];
    let sandbox = Sandbox::with_crate("growing", &files);
    for taken in ["new 2", "new 3"] {
        sandbox.twisty(taken).exits(2).tells("already exists");
    }
    sandbox.twisty("new day4").exits(0).prints("kept    input/2020/day4.txt");
    assert_eq!(
        [sandbox.read("src/day3.rs"), sandbox.read("input/2020/day4.txt")],
        ["// notes", "mine"]
    );
    sandbox.twisty("run 4").exits(1).tells("not solved yet");
}

#[test]
#[ignore = "builds other crates"]
fn a_crate_that_cannot_be_run_says_why() {
    Sandbox::with_crate("binary", &[("src/main.rs", "fn main() {}")])
        .twisty("")
        .exits(2)
        .tells("src/lib.rs");
    Sandbox::with_crate("unlisted", &[("src/lib.rs", "")]).twisty("").exits(2).tells("aoc_lib!");
    let broken =
        Sandbox::with_crate("broken", &[("src/lib.rs", &library(2020, "const N: u8 = \"\";"))]);
    broken
        .twisty("check")
        .exits(2)
        .tells("error[E0308]: mismatched types")
        .tells("does not compile");
}

#[test]
#[ignore = "builds other crates"]
fn watching_follows_sources_and_inputs() {
    let source = |factor| {
        library(
            2020,
            &format!(
                "#[aoc(day1, part1)] fn scale(text: &str) -> usize {{ text.len() * {factor} }}"
            ),
        )
    };
    let sandbox =
        Sandbox::with_crate("watched", &[("src/lib.rs", &source(1)), ("kept/2020/day1.txt", "a")]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("kept", sandbox.path("input")).unwrap();
    #[cfg(windows)] // A link takes special rights there.
    sandbox.rename("kept", "input");
    let watcher = Running::start(sandbox.command(TWISTY).args(["--watch", "--json"]));
    assert_eq!(watcher.next("answer"), "1");
    sandbox.write("input/2020/day1.txt", "abc");
    assert_eq!(watcher.next("answer"), "3");
    sandbox.write("src/lib.rs", source(10));
    assert_eq!(watcher.next("answer"), "30");
}

#[test]
#[cfg(unix)] // It sets Unix's file modes.
fn new_writes_both_files_or_neither_and_uses_the_users_template() {
    use std::os::unix::fs::PermissionsExt;

    let files = [("src/lib.rs", &*library(2020, "")), ("src/y2019/mod.rs", "mod day19;")];
    let sandbox = Sandbox::with_crate("templated", &files);
    let set_mode = |mode| {
        std::fs::set_permissions(sandbox.path("src/lib.rs"), PermissionsExt::from_mode(mode))
    };
    sandbox.write("day.rs.template", "// {{dya}}");
    sandbox.twisty("new").exits(2).tells("day.rs.template: line 1, column 4: unknown placeholder");
    assert!(!sandbox.path("src/day1.rs").exists() && !sandbox.path("input").exists());

    sandbox.write("day.rs.template", "\u{feff}// {{year}}/{{day}}\r\n");
    sandbox.write("input/.gitignore", "mine");
    set_mode(0o444).unwrap();
    sandbox.twisty("new").exits(2).tells("read-only");
    assert!(!sandbox.path("src/day1.rs").exists());
    set_mode(0o644).unwrap();
    sandbox.twisty("new").exits(0).tells("twisty watch 1");
    assert_eq!(
        ["src/day1.rs", "input/.gitignore"].map(|it| sandbox.read(it)),
        ["// 2020/1\n", "mine"]
    );
}
