//! `compare`, `bench`, `shrink` and `run --under` in other crates.

use itertools::Itertools;
use pretty_assertions::assert_eq;

#[cfg(unix)]
use crate::sandbox::TWISTY;
use crate::sandbox::{Sandbox, library, manifest, run};

#[test]
#[ignore = "builds other crates"]
fn a_solver_that_keeps_state_is_timed_in_fresh_processes() {
    let memo = Sandbox::with_case("memo");
    // On a busy machine a larger input could take so long that it is run only once, and not probed.
    memo.write("input/2024/day1.txt", "0");
    let ran = memo.twisty("compare --json").exits(0);
    assert_eq!(ran.fields("variant fresh_processes"), ["Memo true", "Counts null"]);

    let days = "
        fn work() -> u64 { (0..2_000_000).map(std::hint::black_box).sum() }
        #[aoc_generator(day1, part1, Cached)]
        fn cached(_: &str) -> Vec<u64> { static N: std::sync::OnceLock<u64> = std::sync::OnceLock::new(); vec![*N.get_or_init(work)] }
        #[aoc(day1, part1, Cached)] fn first(n: &[u64]) -> u64 { n[0] * 0 }
        #[aoc(day1, part1, Tiny)] fn tiny(_: &str) -> u8 { 0 }
        #[aoc(day1, part1, Large)] fn large(_: &str) -> u8 { std::hint::black_box(vec![1_u8; 8 << 20])[9] - 1 }";
    let files = [("src/lib.rs", &*library(2020, days)), ("input/2020/day1.txt", "a")];
    let ran = Sandbox::with_crate("stateful", &files).twisty("compare").exits(0);
    ran.prints("leaves state behind: Cached.");
}

#[test]
#[ignore = "builds other crates"]
fn a_failing_day_does_not_spoil_the_year() {
    let days = "
        #[global_allocator] static OWN: std::alloc::System = std::alloc::System;
        #[aoc(day1, part1)] fn hungry(_: &str) -> u8 { std::hint::black_box(vec![1_u8; 50 << 20])[9] }
        #[aoc(day1, part1, Lean)] fn lean(_: &str) -> u8 { 1 }
        #[aoc(day2, part1)] fn endless(_: &str) -> u8 { loop { std::thread::park() } }";
    let sandbox = Sandbox::with_crate(
        "year",
        &[
            ("src/lib.rs", &library(2020, days)),
            ("input/2020/day1.txt", "a"),
            ("input/2020/day2.txt", "a"),
            ("README.md", "# Mine\r\n"),
        ],
    );
    let lines = sandbox.twisty("bench --json --timeout 2").exits(1).json();
    let number = |field: &str| lines[0][field].as_u64().unwrap();
    assert_eq!(lines[2]["summary"]["total_ns"], number("parse_ns") + number("solve_ns"));
    assert!(!cfg!(target_os = "linux") || (50 << 20..60 << 20).contains(&number("peak_bytes")));

    sandbox
        .twisty("bench --readme --fastest --timeout 2")
        .exits(1)
        .prints("leaves out day 2 part 1 (timeout)");
    let readme = sandbox.read("README.md");
    assert!(readme.starts_with("# Mine\r\n\r\n<!--") && readme.contains("| Lean "), "{readme}");

    std::fs::remove_dir_all(sandbox.path("input")).unwrap();
    sandbox.twisty("bench --readme").exits(2).tells("README.md is unchanged");
    assert_eq!(sandbox.read("README.md"), readme);
}

#[test]
#[ignore = "needs git"]
fn an_old_revision_is_one_more_variant() {
    let days = |more: &str| {
        library(2020, &format!("#[aoc(day1, part1)] fn a(_: &str) -> u8 {{ helper::N }} {more}"))
    };
    let sandbox = Sandbox::with(&[
        ("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['year', 'helper']"),
        (".gitignore", "input\ntarget\nCargo.lock"),
        ("helper/Cargo.toml", &manifest("helper")),
        ("helper/src/lib.rs", "pub const N: u8 = 1;"),
        ("year/Cargo.toml", &(manifest("revised") + "helper.path = '../helper'")),
        ("year/src/lib.rs", &days("")),
        ("year/input/2020/day1.txt", "a"),
        ("year/input/2020/day2.txt", "a"),
    ]);
    let git =
        |arguments: &str| run(sandbox.command("git").args(arguments.split(' ')), "").exits(0).out;
    for arguments in
        ["init", "add .", "-c user.name=Test -c user.email=test@example.invalid commit -m First"]
    {
        git(arguments);
    }
    sandbox.write("helper/src/lib.rs", "pub const N: u8 = 2;");
    sandbox.write("year/src/lib.rs", days("#[aoc(day2, part1)] fn b(_: &str) -> u8 { 0 }"));
    let state = || ["status --porcelain", "worktree list", "stash list", "count-objects"].map(git);
    let before = state();

    let lines = sandbox.twisty_in("year", "bench --against HEAD --json", "").exits(1).json();
    assert_eq!(
        [&lines[0]["status"], &lines[0]["answer"], &lines[0]["against"]["answer"]],
        ["disagrees", "2", "1"]
    );
    assert_eq!([&lines[1]["status"], &lines[1]["change"]], ["ok", "new"]);
    assert_eq!(state(), before);
    sandbox
        .twisty_in("year", "bench --against nowhere", "")
        .exits(2)
        .tells("no revision `nowhere`");
}

#[test]
#[cfg(unix)] // A link takes special rights on Windows.
#[ignore = "needs git"]
fn an_old_revision_may_have_links_and_submodules_and_nothing_outside_changes() {
    let day =
        |body| library(2020, &format!("#[aoc(day1, part1)] fn a(_: &str) -> u8 {{ {body} }}"));
    let outside = "[package]\nname = 'outside'\n[dependencies]\nx = { path = '../../../x' }\n";
    let sandbox = Sandbox::with(&[
        ("outside/Cargo.toml", outside),
        ("private/2020/day1.txt", "a"),
        ("repo/Cargo.toml", &manifest("linked-revision")),
        ("repo/src/lib.rs", &day("include!(\"../module/number\")")),
        ("repo/module/number", "1"),
    ]);
    std::os::unix::fs::symlink(sandbox.path("outside"), sandbox.path("repo/other")).unwrap();
    std::os::unix::fs::symlink("../private", sandbox.path("repo/input")).unwrap();
    let commit = |folder| {
        let identity = "-c user.name=Test -c user.email=test@example.invalid";
        for arguments in ["init", "add .", &format!("{identity} commit -m Next")] {
            run(
                sandbox.command("git").current_dir(sandbox.path(folder)).args(arguments.split(' ')),
                "",
            )
            .exits(0);
        }
    };
    commit("repo/module");
    commit("repo");
    sandbox.write("repo/src/lib.rs", day("2"));
    commit("repo");
    std::thread::scope(|scope| {
        for (revision, answer) in [("HEAD", "2"), ("HEAD~", "1")] {
            let mut twisty = sandbox.command(TWISTY);
            twisty.current_dir(sandbox.path("repo")).env("CARGO_TARGET_DIR", "../built");
            scope.spawn(move || {
                let ran = run(twisty.args(["bench", "--json", "--against", revision]), "");
                assert_eq!(ran.json()[0]["against"]["answer"], answer);
            });
        }
    });
    assert_eq!(sandbox.read("outside/Cargo.toml"), outside);
}

#[test]
#[ignore = "builds other crates"]
fn shrinking_survives_hangs_and_other_panics() {
    let days = r#"
        fn numbers(text: &str) -> Vec<u32> { text.lines().map(|line| line.parse().unwrap()).collect() }
        #[aoc(day1, part1)] fn all(text: &str) -> usize { numbers(text).len() }
        #[aoc(day1, part1, Buggy)] fn buggy(text: &str) -> usize {
            let numbers = numbers(text);
            while numbers.len() == 500 { std::thread::park() }
            numbers.len() - usize::from(numbers.contains(&17) && numbers.contains(&802))
        }
        #[aoc(day1, part2)] fn panics(text: &str) -> u8 {
            assert!(text.lines().count() > 1, "elsewhere");
            assert!(!text.starts_with("0\n") || !text.contains("333"), "planted");
            0
        }"#;
    let files =
        [("src/lib.rs", &*library(2020, days)), ("input/2020/day1.txt", &(0..1000).join("\n"))];
    let sandbox = Sandbox::with_crate("shrinking", &files);
    sandbox.twisty("compare -p 1").exits(1).tells("twisty shrink 1 -p 1");
    let ran = sandbox.twisty("shrink 1 --json --save small").exits(0);
    assert_eq!(
        ran.fields("status text answers"),
        ["disagrees 17\n802 {\"Buggy\":\"1\",\"default\":\"2\"}"]
    );
    sandbox.twisty("shrink 1 --save small").exits(2).tells("exists");
    assert_eq!(sandbox.twisty("shrink 1 -p 2").exits(0).tells("planted").out, "0\n333\n");
    sandbox.twisty("shrink 1 -p 2 --example small").exits(1).tells("nothing to shrink");
    sandbox.twisty("shrink 1 -p 1 --timeout 0.05").exits(0).tells("stopped early");
}

#[test]
#[cfg(unix)] // Its tool is `sh`.
fn a_tool_starts_the_worker_and_has_the_terminal() {
    let tool = r#"sh -c 'read word; echo "tool got $word"; exec "$@"' sh"#;
    let sandbox = Sandbox::with(&[]);
    let ran = run(
        sandbox.command(TWISTY).args(["13", "-p1", "--repeat=0.01", "--under", tool]),
        "hello\n",
    );
    ran.exits(0).prints("tool got hello").prints("92");

    let under =
        |flag, tool| run(sandbox.command(TWISTY).args(["13", "-p1", flag, "--under", tool]), "");
    assert_eq!(under("--json", tool).exits(0).tells("tool got").fields("answer"), ["92"]);
    under("--json", "env UNQUOTED=a;b|c").exits(0);
    under("--timeout=0.1", "sh -c 'sleep 1000'").exits(1).tells("no answer within 0.1 s");
}

#[test]
#[ignore = "builds other crates"]
fn timing_one_part_for_the_readme_keeps_the_other_parts_generator() {
    let days = "#[aoc_generator(day1, part1)] fn slow(_: &str) -> u8 {
            std::thread::sleep(std::time::Duration::from_millis(200));
            1
        }
        #[aoc(day1, part1)] fn first(n: &u8) -> u8 { *n }
        #[aoc(day1, part2)] fn second(_: &str) -> u8 { 2 }";
    let files = [("src/lib.rs", &*library(2020, days)), ("input/2020/day1.txt", "x")];
    let sandbox = Sandbox::with_crate("slow-generator", &files);
    for command in ["bench --readme", "bench -p 2 --readme", "bench -p 2 --readme"] {
        sandbox.twisty(command).exits(0);
        let readme = sandbox.read("README.md");
        let generator = readme.split_once("\n| 1 | ").unwrap().1.split_once(" |").unwrap().0;
        // A busy machine only makes a sleep longer.
        let milliseconds = generator.strip_suffix(" ms").map(|it| it.parse::<f64>().unwrap());
        assert!(
            milliseconds.is_some_and(|it| it >= 200.0) || generator.ends_with(" s"),
            "{readme}"
        );
    }
}
