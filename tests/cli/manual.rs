//! Runs the `console` blocks of the README and the manual, and holds the output to what they show.
//!
//! `$ cat FILE` is how a page gives a file, so here it writes one. A line of `...` matches any lines.
//! A command must exit with 0, unless `$ echo $?` follows and shows another code.

use std::fs;
use std::path::Path;

use itertools::Itertools;

use crate::common;
use crate::sandbox::{CHECKOUT, Sandbox, TWISTY, run};

/// Each command of a page, with the output shown for it.
fn commands(page: &str) -> Vec<(String, String)> {
    let blocks = page.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
    let commands = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    let split = |text: &str| {
        let mut lines = text.lines();
        (lines.next().unwrap().to_owned(), lines.map(|line| line.to_owned() + "\n").collect())
    };
    commands.map(split).collect()
}

/// The text without what differs from run to run: times, spreads, ratios, bars and their padding.
fn without_timings(text: &str) -> String {
    let is_unit = |word: &str| ["ns", "µs", "ms", "s", "MB"].contains(&word.trim_end_matches(')'));
    let line = |line: &str| {
        let words = line.split_whitespace().collect_vec();
        if !words.iter().any(|word| is_unit(word)) {
            return if words.contains(&"generator") || words.contains(&"spread") {
                words.join(" ")
            } else {
                line.to_owned()
            };
        }
        let is_timing =
            |at: usize| is_unit(words[at]) || words.get(at + 1).is_some_and(|next| is_unit(next));
        let kept = (0..words.len()).filter(|&at| !is_timing(at)).map(|at| words[at]);
        kept.filter(|word| !word.ends_with(['%', '×', '█']) && !["within", "noise"].contains(word))
            .join(" ")
    };
    text.lines().filter(|line| !line.starts_with("The generators differ")).map(line).join("\n")
}

fn follow(page: &str, sandbox: &Sandbox) {
    let path = format!(
        "{}:{}",
        Path::new(TWISTY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let commands = commands(&common::read(Path::new(CHECKOUT).join(page)));
    assert!(!commands.is_empty(), "{page} shows no commands");
    let mut commands = commands.into_iter().peekable();
    while let Some((command, shown)) = commands.next() {
        if let Some(file) = command.strip_prefix("cat ") {
            sandbox.write(file, shown);
            continue;
        }
        let ran = run(
            sandbox.command("sh").env("PATH", &path).args(["-c", &format!("({command}) 2>&1")]),
            "",
        );
        let code = commands.next_if(|(next, _)| next == "echo $?");
        let ran = ran.exits(code.map_or(0, |(_, shown)| shown.trim().parse().unwrap()));
        snapbox::Assert::new()
            .normalize_paths(false)
            .eq(without_timings(&ran.out), without_timings(&shown));
    }
}

#[test]
fn the_pages_on_our_own_days_are_true() {
    for page in ["checking", "files", "maze", "flow", "boards", "routes"] {
        let sandbox = Sandbox::with(&[]);
        // Only these, so that a new example does not change what the pages must show.
        for name in ["day13", "day14", "day15", "examples/day13/sample", "examples/day13/enclosed"]
        {
            sandbox.copy(&format!("input/2016/{name}.txt"));
            sandbox.copy(&format!("input/2016/{name}.toml"));
        }
        follow(&format!("docs/{page}.md"), &sandbox);
    }
}

#[test]
#[ignore = "builds other crates"]
fn the_pages_on_other_crates_are_true() {
    let library = "aoc_runner_derive::aoc_lib! { year = 2025 }\n";
    follow("README.md", &Sandbox::with(&[]));
    follow("docs/your-crate.md", &Sandbox::with_crate("manual", &[("src/lib.rs", library)]));
    let files = [("src/lib.rs", &*format!("mod day1;\n{library}")), ("input/2025/day1.txt", "")];
    follow("docs/debugging.md", &Sandbox::with_crate("manual-debugging", &files));
    // The page shows a figure for memory, which only Linux reports.
    if cfg!(target_os = "linux") {
        follow("docs/timing.md", &Sandbox::with_crate("manual-timing", &files));
    }

    let sandbox = Sandbox::with_crate("manual-replay", &files);
    follow("docs/replay.md", &sandbox);
    let [made, shown] =
        [sandbox.path("sand.gif"), Path::new(CHECKOUT).join("docs/pictures/sand.gif")];
    assert!(fs::read(made).unwrap() == fs::read(shown).unwrap(), "make the README's GIF again");
}
