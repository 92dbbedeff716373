//! Finding a bug: second opinions, hangs, and errors that point at the user's line.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use itertools::Itertools;
use pretty_assertions::assert_eq;

use crate::sandbox::{Ran, Sandbox, TWISTY, library, run};

/// Runs `twisty` with `arguments`, and with `command` as the second opinion.
fn with(sandbox: &Sandbox, arguments: &str, command: &str) -> Ran {
    let mut twisty = sandbox.command(TWISTY);
    twisty.env("AOC_SESSION", "madeup").args(arguments.split(' ')).args(["--with", command]);
    run(&mut twisty, "")
}

#[test]
#[ignore = "needs git"]
fn a_wrong_answer_shrinks_against_a_program_and_against_a_revision() {
    // The puzzle asks for the largest number. Comparing the texts is right while they are equally long.
    let day = |largest: &str, more: &str| {
        library(
            2020,
            &format!("#[aoc(day1, part1)] fn a(text: &str) -> u32 {{ {largest} }} {more}"),
        )
    };
    let numbers = (0..1000).map(|at| if at == 617 { 1000 } else { 100 + at * 7 % 900 });
    let sandbox = Sandbox::with_crate(
        "second-opinion",
        &[
            ("src/lib.rs", &day("text.lines().flat_map(str::parse).max().unwrap()", "")),
            ("input/2020/day1.txt", &numbers.into_iter().join("\n")),
            ("input/2020/examples/day1/sample.txt", "3\n9\n4\n"),
            ("input/2020/examples/day1/sample.toml", "part1 = 9"),
        ],
    );
    for arguments in
        ["init", "add .", "-c user.name=Test -c user.email=test@example.invalid commit -m First"]
    {
        run(sandbox.command("git").args(arguments.split(' ')), "").exits(0);
    }
    let buggy = "text.lines().max().unwrap().parse().unwrap()";
    sandbox.write("src/lib.rs", day(buggy, ""));
    sandbox.twisty("check --examples").exits(0);
    sandbox.twisty("shrink 1").exits(1).tells("--with COMMAND or --against REV");

    let largest = "awk '$1 > most { most = $1 } END { print \"Largest:\", most }'";
    for (name, ran) in [
        ("with", with(&sandbox, "shrink 1 --json", &format!("{largest} {{}}"))),
        ("with", with(&sandbox, "shrink 1 --json", largest)),
        ("HEAD", sandbox.twisty("shrink 1 --json --against HEAD")),
    ] {
        let found = &ran.exits(0).json()[0];
        let [default, other] = ["default", name].map(|it| found["answers"][it].as_str().unwrap());
        let lines = found["text"].as_str().unwrap().lines().collect_vec();
        assert!(lines.len() == 2 && lines.contains(&default) && lines.contains(&other), "{found}");
        assert!(default > other && default.len() < other.len(), "{found}");
    }

    let deaf = with(&sandbox, "shrink 1", &format!("{largest} input/2020/day1.txt"));
    deaf.exits(0).tells("gave one answer for every input");
    assert!(!with(&sandbox, "shrink 1", largest).err.contains("one answer"));
    with(&sandbox, "shrink 1", "false").exits(1).tells("a variant gave no answer");

    sandbox.write("src/lib.rs", day(buggy, "#[aoc(day1, part2)] fn b(_: &str) -> u8 { 0 }"));
    with(&sandbox, "compare --against HEAD", "sh -c 'echo 1000; echo 0'")
        .exits(1)
        .tells("HEAD, with: 1000\n    default: 999\n")
        .tells("-p 1 -i input/2020/day1.txt --against HEAD --with \"sh -c 'echo 1000; echo 0'\"`")
        .tells("`HEAD` has no solver for day 1, part 2");
    sandbox.twisty("compare --against nowhere").exits(2).tells("no revision `nowhere`");
}

/// Day 13's answers for the shipped input.
const BOTH_ANSWERS: [&str; 2] = ["92", "124"];

#[test]
fn a_programs_answers_are_the_last_words_of_its_lines() {
    let sandbox = Sandbox::with(&[]);
    let answers = |arguments: &str, command| {
        let arguments = format!("compare 13 --variant default --variant with --json{arguments}");
        let lines = with(&sandbox, &arguments, command).exits(0).fields("variant answer");
        lines.iter().filter_map(|it| it.strip_prefix("with ")).map(String::from).collect_vec()
    };
    assert_eq!(answers("", r"printf '\nPart 1: 92 \r\n\n2: \033[1m124\033[0m'"), BOTH_ANSWERS);
    assert_eq!(answers("", "sh -c 'echo noise >&2; echo $(({part} * 32 + 60))'"), BOTH_ANSWERS);
    assert_eq!(answers(" -p 2", "echo 124"), BOTH_ANSWERS[1..]);

    let ran = with(&sandbox, "compare 13 -p 1 --variant default", "echo 92").exits(0);
    assert!(ran.out.contains("whole process") && !ran.out.contains('×'), "{}", ran.out);
}

#[test]
fn a_program_gets_the_input_and_its_variables_but_no_token_and_no_shell() {
    let sandbox = Sandbox::with(&[("in.txt", "10\r\n\r\n"), ("in.toml", "env.SIZE = 7")]);
    let answer = |command| {
        let ran = with(&sandbox, "compare 13 -p 1 --variant default -i in.txt --json", command);
        ran.fields("answer").remove(1)
    };
    assert_eq!(answer("wc -c"), "3");
    assert_eq!(answer("awk '{ print $1 + 1 }' {}"), "11");
    assert_eq!(answer("sh -c 'echo $SIZE-$AOC_SESSION'"), "7-");
    assert_eq!(answer("sh -c 'wc -l <{}'"), "1");
    assert_eq!(answer("sh -c '<{} wc -l'"), "1");
    assert_eq!(answer(r#"echo '<' ">" a\|b"#), "a|b");
    assert_eq!(answer("echo $SIZE*"), "$SIZE*");
}

#[test]
#[cfg(target_os = "linux")]
fn a_timeout_or_a_failure_is_reported_even_if_a_detached_child_holds_the_output() {
    let compare = |seconds, ending| {
        let arguments = format!("compare 13 -p1 --variant default --timeout {seconds} --json");
        with(&Sandbox::with(&[]), &arguments, &format!("sh -c 'setsid sleep 3 2>&- & {ending}'"))
    };
    assert_eq!(compare(0.3, "sleep 3").fields("status").last().unwrap(), "timeout");
    let failed = compare(60.0, "sleep 0.1; exit 3").exits(1);
    assert!(failed.out.contains("failed (exit status: 3)"), "{}", failed.out);
}

#[test]
fn a_program_that_gives_no_answer_gets_a_clear_error() {
    let sandbox = Sandbox::with(&[]);
    let compare = |command| with(&sandbox, "compare 13 --variant default", command);
    compare("no-such-program {}").exits(2).tells("cannot run `no-such-program`");
    for command in ["wc -l < {}", "wc -l<{}", "wc -l 0<{}", "sort {} | tail -2", "seq 2 && seq 2"] {
        compare(command).exits(2).tells("no shell runs the command");
    }
    compare("echo 'open").exits(2).tells("every quote closed");
    for (command, message) in [
        ("true", "`true` printed no answer"),
        ("echo 92", "say which part that is"),
        ("seq 3", "printed 3 lines; expected one for each part\n    1\n    2\n    3"),
        ("seq 1000000", "printed over 1 MiB"),
        ("sh -c 'seq 2; echo oops >&2; exit 3'", "failed (exit status: 3)\n    oops"),
    ] {
        compare(command).exits(1).tells(message);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_timeout_or_a_signal_ends_a_program_and_its_children_and_removes_its_file() {
    let sandbox = Sandbox::with(&[]);
    run(sandbox.command("mkfifo").arg("started"), "").exits(0);
    for (timeout, is_signalled) in [("2", false), ("600", true)] {
        let mut twisty = sandbox.command(TWISTY);
        twisty.args(["compare", "13", "-p1", "--variant=default", "--timeout", timeout, "--with"]);
        twisty.arg("sh -c 'sleep 600 & echo $! $0 >started; wait' {}");
        let mut twisty = twisty.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let started = BufReader::new(std::fs::File::open(sandbox.path("started")).unwrap());
        let started = started.lines().next().unwrap().unwrap();
        let (sleeper, file) = started.split_once(' ').unwrap();
        if is_signalled {
            run(sandbox.command("sh").args(["-c", &format!("kill {}", twisty.id())]), "").exits(0);
        }
        assert!(!twisty.wait().unwrap().success() && !Path::new(file).exists());
        let has_ended = (0..3000).any(|_| {
            thread::sleep(Duration::from_millis(10));
            let status = std::fs::read_to_string(format!("/proc/{sleeper}/status"));
            status.ok().is_none_or(|status| status.contains("(zombie)"))
        });
        assert!(has_ended);
    }
}

#[test]
#[ignore = "builds other crates"]
fn a_hang_is_a_fault_to_keep() {
    let day = "#[aoc(day1, part1)] fn a(text: &str) -> u8 {
        std::hint::black_box((0..9).step_by(text.lines().count() / 2));
        while text.lines().any(|line| line == \"13\") { std::thread::park() }
        0
    }";
    let files =
        [("src/lib.rs", &*library(2020, day)), ("input/2020/day1.txt", &(10..18).join("\n"))];
    let sandbox = Sandbox::with_crate("hanging", &files);
    sandbox.twisty("shrink 1 --timeout 0.5").exits(1).tells("shrink --hang SECS");
    let slow_panic = "struct Slow; impl Drop for Slow {
            fn drop(&mut self) { std::thread::sleep(std::time::Duration::from_millis(700)) }
        }
        #[aoc(day1, part2)] fn b(_: &str) -> u8 { let _slow = Slow; panic!() }";
    sandbox.write("src/lib.rs", library(2020, &format!("{day} {slow_panic}")));
    let ran = sandbox.twisty_in("", "shrink 1 -p 2 --hang 0.5 --json -i -", "1").exits(0);
    assert_eq!(ran.fields("status"), ["panic"]);
    sandbox
        .twisty_in("", "shrink 1 -p 1 --hang 60 -i -", "1\n2")
        .exits(1)
        .tells("answers within --hang");
    let ran = sandbox.twisty("shrink 1 --hang 0.5 --json").exits(0);
    assert_eq!(ran.fields("status text message"), ["timeout 12\n13 no answer within 0.5 s"]);
}

#[test]
#[ignore = "builds other crates"]
fn a_panic_names_the_users_own_line_in_each_build() {
    let overflow = Sandbox::with_case("panic-in-std").twisty("run").exits(1);
    overflow.tells("panicked at src/lib.rs:6:20, inside core/src/").tells("Use a wider type");

    let day = "#[aoc(day1, part1)] fn a(text: &str) -> usize {
        (0..9).step_by(text.len() - 1).count()
    }
    #[aoc(day1, part2)] fn b(text: &str) -> u8 { text.as_bytes()[5] }";
    let files = [
        ("src/lib.rs", &*library(2020, "mod day1;")),
        ("src/day1.rs", day),
        ("input/2020/day1.txt", "a"),
    ];
    let sandbox = Sandbox::with_crate("panicking", &files);
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + "[profile.release]\nstrip = true");
    for build in ["--release", "--checked"] {
        let ran = sandbox.twisty(&format!("run {build}")).exits(1);
        ran.tells("panicked at src/day1.rs:2:16, inside ").tells("src/day1.rs:4:50: index out of");
    }
}

#[test]
#[ignore = "builds other crates"]
fn a_disagreement_blames_nobody() {
    let sandbox = Sandbox::with_case("outvoted");
    for command in ["compare", "check --record"] {
        let ran = sandbox.twisty(command).exits(1).prints("the variants disagree");
        let ran = ran.tells("    Lines, Fastest: 3\n    default: 7\n");
        assert!(!ran.err.contains("expected") && !ran.out.contains(['×', '█']), "{ran:?}");
    }
    let found = with(&sandbox, "shrink 1 --json", "echo 5").exits(0).fields("answers");
    assert_eq!(found, [r#"{"default":"7","with":"5"}"#]);
    let statuses = sandbox.twisty("compare --json").fields("status");
    assert_eq!(statuses, ["ok", "disagrees", "disagrees"]);
}

#[test]
#[ignore = "builds other crates"]
fn compare_shows_only_figures_that_say_something() {
    let days = "#[aoc(day1, part1)] fn a(_: &str) -> u8 { 1 }
        #[aoc(day1, part1, Other)] fn b(_: &str) -> u8 { 1 }
        #[aoc_generator(day1, part2)] fn parse(text: &str) -> Option<u8> { text.parse().ok() }
        #[aoc(day1, part2)] fn c(n: &u8) -> Option<u8> { n.checked_sub(5) }";
    let files = [("src/lib.rs", &*library(2020, days)), ("input/2020/day1.txt", "5")];
    let sandbox = Sandbox::with_crate("quiet", &files);
    let ran = sandbox.twisty("compare --markdown").exits(0);
    let headers = ran.out.lines().filter(|line| line.starts_with("| variant")).collect_vec();
    assert_eq!(
        headers,
        [
            "| variant | solver | spread | ratio |  |",
            "| variant | generator | solver | spread |  |"
        ]
    );
    sandbox.twisty_in("", "run -p 2 -i -", "4").exits(1).tells("the part returned `None`");
    sandbox.twisty_in("", "run -p 2 -i -", "x").exits(2).tells("the generator returned `None`");
}

#[test]
#[ignore = "builds other crates"]
fn a_mistake_with_the_macros_ends_with_its_cause_and_cure() {
    let sandbox = Sandbox::with_crate("mistaken", &[]);
    for (case, hint) in [
        ("generator-below", "src/day1.rs: a generator must stand above its parts"),
        ("generator-of-another-day", "`#[aoc_generator(day2` to `#[aoc_generator(day1`"),
        ("result-alias", "spelled `Result` or `Option`"),
        ("by-value", "a part takes the generator's result by reference"),
        ("two-defaults", "name one of them, as in `#[aoc(day1, part1, Name)]`"),
        ("no-mod-line", "src/day1.rs exists, and needs the line `mod day1;`"),
    ] {
        sandbox.write(
            "src/lib.rs",
            library(2020, if case == "no-mod-line" { "" } else { "mod day1;" }),
        );
        sandbox.copy_to(&format!("tests/cases/macros/{case}.rs"), "src/day1.rs");
        let Ran { err, .. } = sandbox.twisty("run").exits(2);
        assert!(err.lines().last().unwrap().contains(hint) && !err.contains("ArcStr"), "{err}");
    }

    let generator = |day| format!("#[aoc_generator({day})] fn g(_: &str) -> u8 {{ 1 }}\n");
    let part = |day| format!("#[aoc({day}, part1)] fn p(n: &u8) -> u8 {{ *n }}\n");
    sandbox.write("src/lib.rs", library(2020, "mod day1;\nmod day2;"));
    sandbox.write("src/day1.rs", generator("day1") + &part("day1"));
    let plain = |day| format!("#[aoc({day}, part1)] fn q(_: &str) -> u8 {{ 1 }}\n");
    let signature = |signature| format!("#[aoc(day2, part1)] fn p{signature}");
    for (day2, ending) in [
        (generator("day1") + &part("day2"), "to `#[aoc_generator(day2`"),
        (
            generator("day2, part1") + &generator("day1").replace("fn g", "fn h") + &part("day2"),
            "to `#[aoc_generator(day2`",
        ),
        // The original has no part 2, so the stale one only gets the wrong type.
        (
            (generator("day2") + &part("day2") + &part("day1").replace("1)] fn p", "2)] fn q"))
                .replace("u8", "u32"),
            "change `#[aoc(day1` to `#[aoc(day2`",
        ),
        (generator("day2") + &part("day1"), "change `#[aoc(day1` to `#[aoc(day2`"),
        (
            generator("day2") + &part("day2") + &part("day1").replace("fn p", "fn q"),
            "change `#[aoc(day1` to `#[aoc(day2`",
        ),
        // A file that solves two days on purpose is not taken for a copy.
        (
            generator("day2")
                + &generator("day3").replace("fn g", "fn h")
                + &part("day2")
                + &part("day3").replace("fn p", "fn q")
                + &part("day2").replace("fn p", "fn r"),
            "as in `#[aoc(day1, part1, Name)]`",
        ),
        (plain("day2") + &part("day3") + &generator("day3"), "so move it up"),
        (
            plain("day2")
                + &generator("day3")
                + &part("day3").replace("&u8", "u8").replace("*n", "n"),
            "so put `&` before its parameter's type",
        ),
        (part("day2"), "or write an `#[aoc_generator(day2)]`"),
        (generator("day2").replace("&str", "String") + &part("day2"), "`&str` and not `String`"),
        (signature("(_: &str) -> Option<Option<u8>> { None }"), "no alias and no nesting"),
        (signature("(text: &str) -> &str { text }"), "owned values such as `String`"),
        // The compiler's words are alike, but this has nothing to do with the macros.
        (signature("(text: &str) -> String { text }"), "the crate does not compile"),
    ] {
        sandbox.write("src/day2.rs", day2);
        let Ran { err, .. } = sandbox.twisty("run").exits(2);
        assert!(err.trim_end().ends_with(ending), "{err}");
    }

    sandbox.write("src/lib.rs", library(2020, "mod day2;\nmod day1;"));
    sandbox.write("src/day2.rs", sandbox.read("src/day1.rs"));
    sandbox.twisty("run").exits(2).tells("src/day2.rs: this is day 2's file");
    // The compiler's error is in the original, since the half-corrected copy comes first.
    let stale_part = part("day1").replace("fn p", "fn q");
    sandbox.write("src/day2.rs", generator("day2") + &part("day2") + &stale_part);
    sandbox.twisty("run").exits(2).tells("src/day2.rs: this is day 2's file");

    sandbox.write("src/lib.rs", library(2020, "mod day1;"));
    sandbox.write("src/bin/day5.rs", "fn main() {}");
    sandbox.twisty("run 2").exits(2).tells("`mod day2;` in src/lib.rs");
    sandbox.twisty("run 5").exits(2).tells("day 5 is not written");
}
