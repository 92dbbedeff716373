//! Nothing passes that should not, and nothing is left behind.

use std::fs;

use pretty_assertions::assert_eq;

use crate::sandbox::{Sandbox, TWISTY, library, run};

#[test]
#[ignore = "builds other crates"]
fn a_variant_named_default_is_its_own() {
    let ran = Sandbox::with_case("named-default").twisty("check --json").exits(1);
    assert_eq!(ran.fields("variant answer"), ["default 1", "default (named) 99"]);
}

#[test]
#[ignore = "builds other crates"]
fn a_variant_that_a_macro_makes_is_never_lost() {
    let sandbox = Sandbox::with_case("macro-made");
    let check = || {
        assert_eq!(sandbox.twisty("check --json").exits(1).fields("variant"), ["default", "Made"]);
    };
    check();
    run(sandbox.command("cargo").args(["check", "-p", "other"]), "").exits(0);
    check();
    fs::remove_dir_all(sandbox.path("target")).unwrap();
    for entry in fs::read_dir(Sandbox::target().join("twisty")).unwrap().flatten() {
        if entry.file_name().to_string_lossy().starts_with("root-member") {
            fs::remove_dir_all(entry.path()).unwrap();
        }
    }
    check();
}

#[test]
#[ignore = "builds other crates"]
fn nothing_is_recorded_while_an_example_fails() {
    let sandbox = Sandbox::with_case("record");
    sandbox.twisty("check --record").exits(1).tells("an example fails");
    assert!(!sandbox.path("input/2024/day1.toml").exists());
}

#[test]
#[ignore = "builds other crates"]
fn nothing_doubtful_is_recorded_and_no_day_is_dropped() {
    let empty = Sandbox::with_case("record-overflow");
    empty.write("src/lib.rs", library(2020, "#[aoc(day1, part1)] fn a(_: &str) -> char { ' ' }"));
    for (sandbox, reason) in [
        (Sandbox::with_case("record-overflow"), "with overflow"),
        (Sandbox::with_case("record-rejected"), "700 was rejected before"),
        (empty, "the answer is empty"),
    ] {
        sandbox.twisty("check --record").exits(1).tells(reason);
        assert!(!sandbox.path("input/2020/day1.toml").exists());
    }
    let ran = Sandbox::with_case("unregistered-day").twisty("check --json").exits(1);
    assert_eq!(ran.tells("no solver").fields("day status"), ["1 ok", "2 error", "2 error"]);
}

#[test]
#[cfg(unix)] // A link takes special rights on Windows.
fn two_recordings_at_once_go_through_a_dangling_link() {
    let sandbox = Sandbox::with(&[("input/2016/day13.txt", "1350")]);
    std::os::unix::fs::symlink("../../kept.toml", sandbox.path("input/2016/day13.toml")).unwrap();
    std::thread::scope(|scope| {
        for command in ["check 13 --record -p 1", "check 13 --record -p 2"] {
            scope.spawn(|| sandbox.twisty(command).exits(0));
        }
    });
    let kept = sandbox.read("kept.toml");
    assert!(kept.contains("part1 = 92\n") && kept.contains("part2 = 124\n"), "{kept}");
}

#[test]
fn a_closed_pipe_keeps_the_exit_code() {
    let sandbox = Sandbox::with(&[
        ("good.txt", "AA"),
        ("pack.txt", "AA\n\nAB\nBA"),
        ("map.txt", "S#E"),
        ("wrong.txt", "A.\nA."),
        ("input/2016/day13.txt", "1350"),
        ("input/2016/day13.toml", "part1 = 92\npart2 = 0"),
    ]);
    for (command, code) in [
        ("flow solve good.txt", 0),
        ("flow solve pack.txt", 1),
        ("flow verify wrong.txt wrong.txt", 1),
        ("route map.txt", 1),
        ("check", 1),
    ] {
        let (_, writer) = std::io::pipe().unwrap();
        let output =
            sandbox.command(TWISTY).args(command.split(' ')).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{command}");
        assert!(code != 0 || output.stderr.is_empty());
    }
}

#[test]
#[cfg(target_os = "linux")] // Other systems forbid these file names.
fn no_example_is_skipped_in_silence() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let folder = "input/2016/examples/day13";
    let sandbox = Sandbox::with(&[
        (&format!("{folder}/bare.txt"), "10"),
        (&format!("{folder}/big.TXT"), "10"),
    ]);
    for name in [&b"caf\xe9"[..], b"two\nlines", b".hidden"] {
        for (extension, text) in [(".txt", "1350"), (".toml", "part1 = 0")] {
            let name = [name, extension.as_bytes()].concat();
            fs::write(sandbox.path(folder).join(OsStr::from_bytes(&name)), text).unwrap();
        }
    }
    let ran = sandbox.twisty("check 13").exits(1).prints("0 passed, 6 failed");
    ran.tells("bare.txt is not checked").tells("big.TXT is not checked");
}

#[test]
fn the_timeout_covers_an_input_that_never_ends() {
    for command in ["run 13 -i -", "route -", "flow solve -", "show 13 -i -"] {
        let (reader, _held_open) = std::io::pipe().unwrap();
        let sandbox = Sandbox::with(&[]);
        let mut twisty = sandbox.command(TWISTY);
        let output = twisty.args(command.split(' ')).arg("--timeout=0.1").stdin(reader).output();
        assert_eq!(output.unwrap().status.code(), Some(1), "{command}");
    }
}

#[test]
fn a_run_needs_no_temporary_folder_and_a_file_may_be_named_like_a_command() {
    let sandbox = Sandbox::with(&[("new", "1350")]);
    let mut twisty = sandbox.command(TWISTY);
    run(twisty.env("TMPDIR", sandbox.path("absent")).args(["13", "-i", "new"]), "")
        .exits(0)
        .prints("92");
}

#[test]
fn a_huge_wrong_answer_is_cut_short() {
    let expected = format!("part1 = \"{}\"", "9".repeat(100_000));
    let sandbox = Sandbox::with(&[("a.txt", "1350"), ("a.toml", &expected)]);
    assert!(sandbox.twisty("13 -i a.txt").exits(1).tells("more characters").err.len() < 2000);
}

#[test]
#[ignore = "builds other crates"]
fn a_rejection_outranks_a_recorded_answer_and_fails_the_check() {
    let sandbox = Sandbox::with_case("recorded-then-rejected");
    assert_eq!(sandbox.twisty("run --json").exits(0).fields("answer expected"), ["60 null"]);
    sandbox.twisty("check --record").exits(0).prints("0 passed, 0 failed, 1 recorded");
    assert_eq!(sandbox.read("input/2020/day1.toml"), "part1 = 60\n");

    let sandbox = Sandbox::with_case("still-rejected");
    sandbox.twisty("check").exits(1).prints("1 passed, 1 failed").tells("60 was rejected before");
    sandbox.write("input/2020/day1.txt", "61");
    sandbox
        .twisty("check")
        .exits(0)
        .prints("day1.txt  unchecked")
        .prints("1 passed, 0 failed, 1 unchecked");
}

#[test]
fn only_a_name_that_ends_in_txt_loses_its_ending_for_the_answer_file() {
    let sandbox = Sandbox::with(&[("a.small", "1350"), ("a.TXT", "1350"), ("a.toml", "part1 = 1")]);
    let expected = |name| sandbox.twisty(&format!("13 -p 1 --json -i {name}")).fields("expected");
    assert_eq!([expected("a.small"), expected("a.TXT")], [["null"], ["1"]]);
    sandbox.write("a.small.toml", "part1 = 92");
    assert_eq!(expected("a.small"), ["92"]);
}

#[test]
#[ignore = "builds other crates"]
fn a_variant_named_fastest_is_no_unit_test() {
    let ran = Sandbox::with_case("outvoted").twisty("check --record").exits(1).tells("disagrees");
    assert!(!ran.err.contains("unit tests"), "{}", ran.err);
}

#[test]
fn a_rejection_for_a_part_with_no_solver_fails_nothing() {
    let guess = "[[rejected]]\npart = 1\nanswer = '7'\nstatus = 'wrong'";
    let sandbox = Sandbox::with(&[
        ("input/2016/day1.guesses.toml", guess),
        ("input/2016/day13.txt", "1352"),
        ("input/2016/day13.toml", "part1 = 90"),
    ]);
    sandbox.twisty("check 1 13").exits(0).prints("2 passed, 0 failed").prints("· Day 1, part 1");
}
