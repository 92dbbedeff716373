//! `twisty flow`

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::sandbox::{Running, Sandbox, TWISTY};

const PACK: &str = "A.A\n\nAB\nBA\n\nA..\n...\n..A\n";

#[test]
fn each_board_gets_a_line_whatever_befalls_the_others() {
    let sandbox = Sandbox::with(&[("pack.txt", PACK), ("broken.txt", "A.\n\nBB")]);
    let ran = sandbox.twisty("flow solve pack.txt --json").exits(1);
    assert_eq!(
        ran.fields("file board status"),
        ["pack.txt 1 solved", "pack.txt 2 unsolvable", "pack.txt 3 solved"]
    );
    assert_eq!(ran.json()[0]["paths"], json!({"A": [[0, 0], [1, 0], [2, 0]]}));
    let ran = sandbox.twisty("flow solve none.txt broken.txt --json --variant sat").exits(2);
    assert_eq!(ran.fields("status"), ["bad-input", "bad-input", "solved"]);
}

#[test]
fn counts_are_exact_or_say_that_they_are_not() {
    let open = format!(
        "A{}\n{}{}A",
        ".".repeat(30),
        format!("{}\n", ".".repeat(31)).repeat(29),
        ".".repeat(30)
    );
    let sandbox = Sandbox::with(&[("pack.txt", PACK), ("hard.txt", &format!("{open}\n\nAA"))]);
    let count = |arguments: &str, code| {
        sandbox.twisty(&format!("flow count --json {arguments}")).exits(code).fields("status count")
    };
    assert_eq!(count("pack.txt", 0), ["counted 1", "counted 0", "counted 2"]);
    assert_eq!(count("pack.txt --limit 2", 0), ["counted 1", "counted 0", "at-least 2"]);
    assert_eq!(count("hard.txt --memory 1", 1), ["too-large null", "counted 1"]);
    assert_eq!(count("hard.txt --timeout 0.3 --memory 100000", 1), ["timeout null", "counted 1"]);
}

#[test]
fn a_stuck_strategy_shows_its_routes() {
    let ran = Sandbox::with(&[]).twisty_in("", "flow solve - --strategy outside-in", "A.A\n...");
    ran.exits(1).prints("A─A\n...").tells("3 cells stay empty: 0,1 1,1 2,1");
}

#[test]
fn verify_reads_what_generate_and_solve_print() {
    let sandbox = Sandbox::with(&[("small.txt", "A.A")]);
    sandbox.write("level.txt", sandbox.twisty("flow generate 9x7 --seed 4").exits(0).out);
    let solution = sandbox.twisty("flow solve level.txt").exits(0).out;
    sandbox.twisty_in("", "flow verify level.txt -", &solution).exits(0).prints("valid");
    let ran = sandbox.twisty_in("", "flow verify small.txt - --json", "A.A").exits(1);
    assert_eq!(ran.fields("status cell"), ["invalid [1,0]"]);
    sandbox.twisty_in("", "flow verify small.txt -", "AAA\n\nAAA").exits(2);
}

#[test]
fn the_editor_refuses_a_pipe() {
    Sandbox::with(&[]).twisty("flow edit").exits(2).tells("needs a terminal");
}

#[test]
fn every_kind_is_solved_verified_and_drawn() {
    let pack = "A|A . ~\n\n#A#\nB+B\n#A#\n\nrules: hex\n  A\n.   .\n  .\n.   A\n\nrules: numberlink\nAA\n.#";
    let sandbox = Sandbox::with(&[("pack.txt", pack)]);
    let solutions = sandbox.twisty("flow solve pack.txt").exits(0).out;
    let ran = sandbox.twisty_in("", "flow verify pack.txt - --json", &solutions).exits(0);
    assert_eq!(ran.fields("status"), ["valid"; 4]);
    sandbox.twisty("show 14 -i pack.txt").exits(0).prints("─(A)║(A)─────");
    sandbox.twisty("show 14 -i pack.txt --board 3 -p 1 -o hexes.svg").exits(0);
    assert_eq!(sandbox.read("hexes.svg").matches("<polygon").count(), 6);
}

#[test]
fn the_rules_flag_holds_for_a_whole_file() {
    let sandbox = Sandbox::with(&[("two.txt", "A++A")]);
    sandbox.twisty("flow count two.txt").exits(0).prints("0 solutions");
    sandbox.twisty("flow solve two.txt --rules Bridges,numberlink").exits(0).prints("A──A");
    sandbox.twisty("flow solve two.txt --rules torus").exits(2).tells("expected hex, bridges");
}

#[test]
fn solve_says_what_would_help() {
    let sandbox = Sandbox::with(&[("loose.txt", "A.\n.A")]);
    sandbox.twisty("flow solve loose.txt").exits(1).tells("--rules numberlink");
    sandbox.twisty("flow solve loose.txt --rules numberlink").exits(0);
    let ran = sandbox.twisty("flow solve loose.txt --strategy order:Z --json").exits(2);
    assert_eq!(ran.fields("status"), ["bad-input"]);
}

#[test]
fn a_hint_is_the_longest_paths_alone() {
    let kinds = "#A##\nB+.B\n#A##\n\nA|A . ~\n\nrules: hex\nA   A\n  .";
    let sandbox = Sandbox::with(&[("level.txt", "G.G\nR.R\n###"), ("kinds.txt", kinds)]);
    assert_eq!(sandbox.twisty("flow solve level.txt --hint 1").exits(0).out, "G─G\nR.R\n###\n");
    sandbox.twisty("flow solve kinds.txt --hint 9").exits(0).prints("B┼─B");
    let ran = sandbox.twisty("flow solve kinds.txt --hint 1 --json").exits(0);
    assert_eq!(ran.json()[0]["paths"], json!({"B": [[0, 1], [1, 1], [2, 1], [3, 1]]}));
    sandbox.twisty("flow --help").exits(0).prints("--hint 1");
}

#[test]
fn a_generated_pack_has_the_boards_of_its_seeds() {
    let sandbox = Sandbox::with(&[]);
    let generate = |flags: &str| sandbox.twisty(&format!("flow generate 5x5 {flags}")).exits(0);
    let apart = ["--seed 3", "--seed 4"].map(|flags| generate(flags).out);
    assert_eq!(generate("--seed 3 --count 2").out, apart.join("\n"));
    assert_eq!(generate("--seed 3 --count 2 --json").fields("seed"), ["3", "4"]);
}

#[test]
fn an_address_converts_and_a_picture_of_no_board_is_refused() {
    let sandbox = Sandbox::with(&[("game.txt", "3,0,1,2;0,1,2,5,8,7,6;3,4")]);
    let ran =
        sandbox.twisty("flow convert game.txt https://puzz.link/p?arukone/4/3/1i2g2g1i").exits(0);
    assert_eq!(ran.out, "A..\nBB.\nA..\n\nA...\nB.B.\nA...\n");
    sandbox.twisty("show 13 -o maze.png").exits(0);
    for command in ["flow solve", "flow count", "run 14 -i", "show 14 -i"] {
        sandbox.twisty(&format!("{command} maze.png")).exits(2).tells("type the board instead");
    }
}

#[test]
fn a_hint_is_a_step_a_mistake_or_complete() {
    let sandbox = Sandbox::with(&[
        ("right.txt", include_str!("../cases/played/right-so-far.txt")),
        ("mistake.txt", include_str!("../cases/played/mistake.txt")),
        ("complete.txt", include_str!("../cases/played/complete.txt")),
        ("unsolvable.txt", "A┐\n.A"),
    ]);
    let hint = |arguments: &str, code| {
        let ran = sandbox.twisty(&format!("flow hint --json {arguments}")).exits(code);
        ran.fields("status pair from to").remove(0)
    };
    assert_eq!(hint("right.txt --pair R", 0), "step R [2,0] [3,0]");
    assert_eq!(hint("right.txt --pair G", 0), "step G [0,1] [1,1]");
    assert_eq!(hint("mistake.txt", 1), "mistake R [1,0] [1,1]");
    assert_eq!(hint("complete.txt", 0), "complete null null null");
    assert_eq!(hint("unsolvable.txt", 1), "unsolvable null null null");
    assert_eq!(hint("right.txt --pair Z", 2), "bad-input null null null");
    sandbox.twisty("flow hint mistake.txt").exits(1).prints("take back R's step from 1,0 to 1,1");
}

#[test]
fn other_commands_take_a_level_in_play_by_its_dots() {
    let sandbox = Sandbox::with(&[("a.txt", include_str!("../cases/played/mistake.txt"))]);
    for (command, result) in [("solve", "R──┐"), ("count", "1 solution"), ("convert", "R...\nG.G.")]
    {
        sandbox.twisty(&format!("flow {command} a.txt")).exits(0).prints(result).tells("ignored");
    }
}

#[test]
fn solve_hint_and_convert_draw_one_board_to_a_file() {
    let sandbox = Sandbox::with(&[("a.txt", "R─..\nG.G.\nR..."), ("pack.txt", PACK)]);
    let draw = |command: &str| {
        sandbox.twisty(&format!("flow {command} a.txt -o a.svg")).exits(0).tells("wrote a.svg");
        sandbox.read("a.svg")
    };
    let lines = ["solve", "hint", "convert"].map(|it| draw(it).matches("<polyline").count());
    // Two paths, and three steps.
    assert_eq!(lines.map(|count| count - lines[2]), [2, 3, 0]);
    assert!(draw("hint").contains("the next step"));
    sandbox.twisty("flow solve pack.txt -o b.svg").exits(2).tells("one board");
    assert!(!sandbox.path("b.svg").exists());
}

#[test]
#[cfg(target_os = "linux")] // It needs `ulimit -v`.
fn a_count_that_the_system_refuses_memory_is_too_large() {
    let open = format!(
        "A{}\n{}{}A",
        ".".repeat(20),
        format!("{}\n", ".".repeat(21)).repeat(19),
        ".".repeat(20)
    );
    let sandbox = Sandbox::with(&[("open.txt", &format!("{open}\n\nAA"))]);
    let script = format!("ulimit -v 150000; exec '{TWISTY}' flow count open.txt --json");
    let ran = crate::sandbox::run(sandbox.command("sh").args(["-c", &script]), "").exits(1);
    assert_eq!(ran.fields("status"), ["too-large", "counted"]);
}

#[test]
fn a_slow_board_does_not_hold_back_the_results_before_it() {
    // A and B must cross. The bridge keeps that proof from applying, and SAT cannot find it.
    let open = |ends: [char; 2]| format!("{}{}{}\n", ends[0], ".".repeat(28), ends[1]);
    let rows = open(['A', 'B']) + &open(['.', '.']).repeat(28) + &open(['B', 'A']);
    let slow = ["", "#C", "D+D", "#C"].iter().fold(rows, |rows, row| format!("{rows}{row:#<30}\n"));
    let sandbox = Sandbox::with(&[("pack.txt", &("A.A\n\n".repeat(30) + &slow))]);
    let arguments = ["flow", "solve", "pack.txt", "--json", "--variant", "Sat"];
    let running = Running::start(sandbox.command(TWISTY).args(arguments));
    for _ in 0..30 {
        assert_eq!(running.next("status"), "solved");
    }
}

#[test]
fn no_solution_says_how_the_board_was_read() {
    let sandbox = Sandbox::with(&[("a.txt", "Level 5: Mania\nA|B .\nB . A")]);
    let reading = "read as 3×2 squares with walls, all to be filled";
    let titled = format!("({reading}, under the title `Level 5: Mania`)");
    sandbox.twisty("flow count a.txt").exits(0).prints(&format!("0 solutions {titled}"));
    sandbox.twisty("flow count a.txt --json").exits(0).prints(&titled);
    for command in ["flow solve", "flow hint", "show 14 -i"] {
        sandbox.twisty(&format!("{command} a.txt")).exits(1).tells(&titled);
    }
    sandbox.twisty("run 14 -p 2 -i a.txt --json").exits(1).prints(reading);
}
