//! The day that opens `docs/library.md`. It cannot be a doc test, because `aoc_lib!` would overwrite
//! this crate's own list of days.

use crate::sandbox::{CHECKOUT, Sandbox, manifest};

/// The manual's first code block in this language.
fn block(language: &str) -> &'static str {
    let manual = include_str!("../../docs/library.md");
    let (_, rest) = manual.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0
}

#[test]
#[ignore = "builds the library as a dependency"]
fn the_manuals_day_gives_the_answers_that_it_states() {
    let dependency = block("toml").replace("\"path/to/twisty\"", &format!("'{CHECKOUT}'"));
    let user = Sandbox::with(&[
        ("Cargo.toml", &manifest("drones").replace("[dependencies]\n", &dependency)),
        ("src/lib.rs", "mod day1;\naoc_runner_derive::aoc_lib! { year = 2025 }"),
        ("src/day1.rs", block("rust,ignore")),
        ("input/2025/day1.txt", block("text")),
    ]);
    user.twisty("run 1").exits(0).prints("part 1: 1").prints("part 2: 3");
}
