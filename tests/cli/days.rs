//! `run`, `check` and `compare` on the built-in days.

use itertools::Itertools;
use pretty_assertions::assert_eq;
use serde_json::json;
use twisty_grids::flow::Method;
use twisty_grids::route::Technique;

use crate::sandbox::Sandbox;

/// A new example needs no test of its own: this finds it.
#[test]
fn every_variant_gives_every_expected_answer() {
    let sandbox = Sandbox::with(&[]);
    sandbox.copy("input");
    sandbox.twisty("check").exits(0).prints(" passed, 0 failed");
}

#[test]
fn with_no_arguments_and_no_files_it_solves_its_own_inputs() {
    let ran = Sandbox::with(&[]).twisty("").exits(0).tells("built into twisty");
    ran.prints("Day 13, part 1: 92 ✓")
        .prints("Day 13, part 2: 124 ✓")
        .prints("Day 15, part 2: 10489.107 ✓");
}

#[test]
fn a_record_has_the_fields_of_the_contract() {
    let mut record = Sandbox::with(&[]).twisty("--json -d day13 -p 1").exits(0).json().remove(0);
    assert!(record["parse_ns"].take().is_u64() && record["solve_ns"].take().is_u64());
    let expected = json!({
        "year": 2016, "day": 13, "part": 1, "variant": "default", "input": "input/2016/day13.txt", "status": "ok",
        "answer": "92", "expected": "92", "message": null, "parse_ns": null, "solve_ns": null,
    });
    assert_eq!(record, expected);
}

#[test]
fn the_engines_name_the_registered_variants() {
    let sandbox = Sandbox::with(&[]);
    sandbox.copy("input/2016/examples");
    let registered = |which: &str| {
        sandbox
            .twisty(&format!("check --json {which}"))
            .fields("variant")
            .into_iter()
            .unique()
            .skip(1)
            .collect_vec()
    };
    let techniques = Technique::ALL.iter().map(Technique::to_string).collect_vec();
    assert_eq!(registered("15 -p 1"), [&techniques[..], &["Wave".into()]].concat());
    assert_eq!(registered("15 -p 2"), techniques);
    assert_eq!(registered("14 -p 2"), Method::NAMED.iter().map(Method::to_string).collect_vec());
}

#[test]
fn one_failure_stops_nothing_and_the_highest_code_wins() {
    let sandbox = Sandbox::with(&[("input/2016/day13.txt", "10"), ("input/2016/day15.txt", "S?E")]);
    let ran = sandbox.twisty("run --json").exits(2).tells("day14.txt: the input is missing");
    let ran =
        ran.tells("input/2016/day15.txt: line 1, column 2").tells("the target 31,39 is a wall");
    assert_eq!(
        ran.fields("status"),
        ["error", "ok", "bad-input", "bad-input", "bad-input", "bad-input"]
    );
    sandbox.twisty("run 13").exits(1);
    sandbox.twisty("run 3 13").exits(2).tells("13, 14, 15").prints("151");
    sandbox.twisty("run 13 --variant nope").exits(2).tells("default, Window");
    sandbox.twisty("check").exits(1).tells("nothing to check");
}

#[test]
fn inputs_come_from_above_from_a_file_or_from_a_pipe() {
    let sandbox =
        Sandbox::with(&[("input/2016/day13.txt", "1352"), ("deep/er/a.toml", "part1 = 1")]);
    sandbox.write(
        "deep/er/a.txt",
        "\u{feff}1362\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect_vec(),
    );
    let run = |arguments, stdin| {
        sandbox.twisty_in("deep/er", &format!("run 13 --json {arguments}"), stdin)
    };
    assert_eq!(run("", "").fields("answer"), ["90", "135"]);
    assert_eq!(run("-i a.txt", "").exits(1).fields("answer status"), ["82 wrong", "138 ok"]);
    assert_eq!(
        run("-i - --variant WINDOW", "1350").fields("answer variant"),
        ["92 Window", "124 Window"]
    );
    run("-i ..", "").exits(2).tells("a folder");
}

#[test]
fn an_answers_file_is_read_strictly() {
    let sandbox = Sandbox::with(&[("input/2016/day15.txt", "S.E")]);
    for (answers, cause) in [
        ("\npart3 = 1", "line 2, column 1: unknown key"),
        ("part2 = 2.0", "column 9: expected an integer"),
    ] {
        sandbox.write("input/2016/day15.toml", answers);
        sandbox.twisty("check").exits(2).tells("day15.toml").tells(cause);
    }
    sandbox.write("input/2016/day15.toml", "part2 = \"\"\"\n\n2.000  \n\n\"\"\"");
    sandbox.twisty("check").exits(0).prints("7 passed");
}

#[test]
fn recording_adds_answers_and_replaces_none() {
    let (answers, before) = ("input/2016/day13.toml", "# mine\r\npart1 = 91 # a guess");
    let sandbox = Sandbox::with(&[
        ("input/2016/day13.txt", "1350"),
        (answers, before),
        ("input/2016/day14.txt", "A.\nA."),
    ]);
    sandbox.twisty("check 13 --record").exits(1).tells("expected 91");
    assert_eq!(sandbox.read(answers), format!("{before}\r\npart2 = 124\r\n"));
    sandbox.twisty("check 14 --record").exits(0);
    assert_eq!(sandbox.twisty("run 14 --json").exits(0).fields("expected"), ["1", "A┐\nA┘"]);
}

#[test]
fn compare_times_every_variant() {
    let sandbox = Sandbox::with(&[]);
    let ran = sandbox.twisty("compare 13 -p 2 --markdown").exits(0);
    ran.prints("all 2 variants agree on 124").prints("| Window | ").prints("| 1.00× |");
}

#[test]
fn bench_sums_the_parts_that_it_timed() {
    let sandbox =
        Sandbox::with(&[("input/2016/day13.txt", "1350"), ("input/2016/day14.txt", "A?")]);
    let lines = sandbox.twisty("bench 1-14 --json").exits(2).json();
    let times = lines[..2]
        .iter()
        .flat_map(|line| ["parse_ns", "solve_ns"].map(|it| line[it].as_u64().unwrap()));
    assert_eq!(lines[4]["summary"]["total_ns"], times.sum::<u64>());
    sandbox
        .twisty("bench 13 14 -p 1")
        .exits(2)
        .prints("The total leaves out day 14 part 1 (bad-input).");
}

#[test]
fn shrink_needs_a_fault_and_saves_under_a_name_only() {
    let sandbox = Sandbox::with(&[("input/2016/day13.txt", "1350")]);
    sandbox.twisty("shrink 13").exits(1).tells("nothing to shrink");
    sandbox.twisty("shrink 13 --save ../../day2").exits(2).tells("not a path");
}

#[test]
fn the_built_in_days_never_stand_in_for_the_users() {
    Sandbox::with(&[]).twisty("check").exits(1).tells("nothing to check");
    let fresh = Sandbox::with(&[
        ("Cargo.toml", "[package]\nname = 'fresh'"),
        ("src/main.rs", ""),
        ("a.txt", "1350"),
    ]);
    for command in ["check", "compare", "bench", "watch", "run", "13"] {
        fresh.twisty(command).exits(2).tells("twisty init");
    }
    fresh.twisty("13 -i a.txt").exits(0).prints("92");
    Sandbox::with(&[]).twisty("--year 2020 run").exits(2).tells("the years here are: 2016");
}

#[test]
fn check_accounts_for_every_part_and_every_case() {
    let cases = "[[case]]\npart1 = 92\n[[case]]\npart1 = 0";
    let sandbox = Sandbox::with(&[
        ("input/2016/examples/day13/a.txt", "1350"),
        ("input/2016/examples/day13/a.toml", cases),
    ]);
    let ran =
        sandbox.twisty("check --variant default").exits(1).prints("Day 13, part 2  unchecked");
    ran.prints("1 passed, 1 failed, 5 unchecked").tells("a.txt, case 2");
    sandbox.write("input/2016/day2.toml", "part2 = 5");
    assert_eq!(sandbox.twisty("check 2 --json").exits(1).fields("day part status"), ["2 2 error"]);
}

#[test]
fn an_answer_that_the_site_ruled_out_is_neither_recorded_nor_passed() {
    let guesses = "[[rejected]]\npart = 1\nanswer = \"90\"\nstatus = \"too-high\"";
    let sandbox = Sandbox::with(&[
        ("input/2016/day13.txt", "1350"),
        ("input/2016/day13.guesses.toml", guesses),
    ]);
    sandbox.twisty("check 13 --record").exits(1).tells("92 is too high, as 90 was");
    assert_eq!(sandbox.read("input/2016/day13.toml"), "part2 = 124\n");
    sandbox.write("input/2016/day13.toml", "part1 = 92");
    sandbox.twisty("check 13").exits(1).prints("0 passed, 2 failed");
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let sandbox = Sandbox::with(&[]);
    std::fs::File::create(sandbox.path("huge.txt")).unwrap().set_len((256 << 20) + 1).unwrap();
    sandbox.twisty("run 15 -i huge.txt").exits(2).tells("over the limit of 256 MiB");
}

#[test]
fn every_command_has_examples_in_its_help() {
    let sandbox = Sandbox::with(&[]);
    let flow = ["", "solve", "count", "verify", "generate", "convert", "edit"]
        .map(|command| format!("flow {command}"));
    for command in [
        "",
        "run",
        "check",
        "compare",
        "bench",
        "shrink",
        "watch",
        "fetch",
        "submit",
        "new",
        "init",
        "read",
        "example",
        "show",
        "route",
        "completions",
    ]
    .map(String::from)
    .iter()
    .chain(&flow)
    {
        sandbox.twisty(&format!("{command} --help")).exits(0).prints("Examples:");
    }
    sandbox.twisty("completions bash").exits(0).prints("--markdown");
    sandbox.twisty("--version").prints(env!("CARGO_PKG_VERSION"));
}
