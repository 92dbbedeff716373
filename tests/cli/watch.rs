//! `watch`, and other commands beside it.

use std::thread;
use std::time::Duration;

use pretty_assertions::assert_eq;

use crate::sandbox::{Running, Sandbox, TWISTY, library, manifest, run};

#[test]
#[ignore = "builds other crates"]
fn every_example_comes_before_a_slow_real_input() {
    let sandbox = Sandbox::with_case("slow-part-one");
    let watch = |flags: &[&str]| Running::start(sandbox.command(TWISTY).arg("watch").args(flags));
    let watcher = watch(&["--json"]);
    let sample = "input/2020/examples/day1/sample.txt";
    assert_eq!([watcher.next("input"), watcher.next("status")], [sample, "wrong"]);

    let watcher = watch(&["--json", "--example", "sample"]);
    assert_eq!([watcher.next("input"), watcher.next("input")], [sample; 2]);
}

/// It uses cargo's default target folder, as most users do.
#[test]
#[ignore = "builds other crates"]
fn a_run_beside_watch_has_the_code_that_was_saved() {
    let source = |answer: u64| {
        library(2020, &format!("#[aoc(day1, part1)] fn f(_: &str) -> u64 {{ {answer} }}"))
    };
    let files = [("src/lib.rs", &*source(0)), ("input/2020/day1.txt", "x")];
    let sandbox = Sandbox::with_crate("saved", &files);
    let twisty = |command| {
        let mut twisty = sandbox.command(TWISTY);
        twisty.env_remove("CARGO_TARGET_DIR").args([command, "--json"]);
        twisty
    };
    let watcher = Running::start(&mut twisty("watch"));
    assert_eq!(watcher.next("answer"), "0");
    for save in 1..=20 {
        sandbox.write("src/lib.rs", source(save));
        // So that `run` starts at every stage of the watcher's build.
        thread::sleep(Duration::from_millis(save * 45));
        assert_eq!(run(&mut twisty("run"), "").exits(0).fields("answer"), [save.to_string()]);
    }
    assert!(sandbox.path("target/twisty").is_dir());
}

#[test]
#[ignore = "builds other crates"]
fn it_outlasts_a_library_that_does_not_parse_at_the_start() {
    let source = library(2020, "#[aoc(day1, part1)] fn f(_: &str) -> u8 { 7 }");
    for command in ["watch --json", "run --watch --json", "watch --json --year 2020"] {
        let files =
            [("src/lib.rs", &*format!("{source} fn half() {{")), ("input/2020/day1.txt", "x")];
        let sandbox = Sandbox::with_crate("half-saved", &files);
        let watcher = Running::start(sandbox.command(TWISTY).args(command.split(' ')));
        watcher.tells("watching for changes");
        // A save may leave the file empty for a moment.
        sandbox.write("src/lib.rs", "");
        watcher.tells("watching for changes");
        sandbox.write("src/lib.rs", &source);
        assert_eq!(watcher.next("answer"), "7", "{command}");
    }
}

#[test]
#[ignore = "builds other crates"]
fn a_year_that_does_not_parse_at_the_start_is_watched_beside_the_others() {
    let source = |year, answer| {
        library(year, &format!("#[aoc(day1, part1)] fn f(_: &str) -> u8 {{ {answer} }}"))
    };
    let sandbox = Sandbox::with(&[
        (".git/HEAD", ""),
        ("a/Cargo.toml", &manifest("whole-year")),
        ("a/src/lib.rs", &source(2020, 1)),
        ("a/input/2020/day1.txt", "x"),
        ("b/Cargo.toml", &manifest("half-year")),
        ("b/src/lib.rs", &(source(2021, 2) + "fn half() {")),
        ("b/input/2021/day1.txt", "x"),
    ]);
    let watcher = Running::start(sandbox.command(TWISTY).args(["run", "--watch", "--json"]));
    assert_eq!(watcher.next("answer"), "1");
    sandbox.write("b/src/lib.rs", source(2021, 2));
    assert_eq!([watcher.next("answer"), watcher.next("answer")], ["1", "2"]);
}

#[test]
#[ignore = "builds other crates"]
fn before_the_first_build_it_sees_the_inputs_and_outlasts_a_missing_manifest() {
    let source = library(2020, "#[aoc(day1, part1)] fn f(_: &str) -> u8 { 7 }");
    let files = [("src/lib.rs", &*format!("{source} fn half() {{")), ("input/2020/day1.txt", "x")];
    let sandbox = Sandbox::with_crate("renamed", &files);
    // No built-in day has this number, so nothing runs while the manifest is gone.
    let watcher = Running::start(sandbox.command(TWISTY).args(["watch", "1", "--json"]));
    watcher.tells("watching for changes");
    sandbox.write("input/2020/day1.txt", "saved");
    watcher.tells("watching for changes");
    sandbox.rename("Cargo.toml", "Cargo.toml~");
    watcher.tells("watching for changes");
    sandbox.write("src/lib.rs", &source);
    sandbox.rename("Cargo.toml~", "Cargo.toml");
    assert_eq!(watcher.next("answer"), "7");
}
