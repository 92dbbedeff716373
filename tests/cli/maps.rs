//! Map files that could be misread, through `twisty route`.

use pretty_assertions::assert_eq;

use crate::sandbox::Sandbox;

fn cases() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    sandbox.copy_to("tests/cases/maps", ".");
    sandbox
}

#[test]
fn each_map_gives_the_cost_that_its_author_meant() {
    let sandbox = cases();
    for (arguments, cost) in [
        ("indented.json --from 0,0 --to 0,2", 6.0),
        ("binary.txt --cost 1=1 --from 0,1 --to 2,1", 2.0),
        ("binary.txt --wall 0 --from 0,1 --to 2,1", 4.0),
        ("tuple-map.txt", 6.0),
        ("true-false.txt --wall False --from 0,0 --to 2,0", 6.0),
        ("true-false.txt --open true --from 0,0 --to 2,0", 6.0),
        ("inf-walls.txt --digits --from 0,0 --to 2,0", 8.0),
        ("r-write-csv.csv --from 0,0 --to 2,2", 4.0),
        ("pandas-costs.csv --digits --from 0,1 --to 2,1", 4.0),
        ("start-goal.json", 4.0),
        ("braces.txt --from 0,0 --to 0,2", 6.0),
        ("room.pgm --from 0,0 --to 0,2", 6.0),
        ("costs.json --digits --from 0,0 --to 2,0", 4.0),
        ("space-last-row.txt", 4.0),
        ("space-left-col.txt", 4.0),
        ("space-one-wide.txt", 2.0),
        ("comment-between-rows.txt", 6.0),
        ("strings.json", 6.0),
        ("fenced.csv --from 0,0 --to 0,2", 2.0),
        ("zero-among-costs.txt --digits --wall 0 --from 0,0 --to 2,2", 5.0),
        ("coloured-ends.png --from 1,1 --to 5,1", 8.0),
        ("turned.jpg --from 0,0 --to 47,0", 63.0),
        ("upright.webp --from 0,0 --to 47,0", 63.0),
        ("two-shores.map --from 0,0 --to 3,0 --to 1,1", 2.0),
        ("two-shores.map --from 0,0 --to 1,1 --to 3,0", 2.0),
    ] {
        let ran = sandbox.twisty(&format!("route --moves 4 --json {arguments}")).exits(0);
        assert_eq!(ran.json()[0]["cost"], cost, "{arguments}");
    }
}

#[test]
fn what_cannot_be_read_surely_is_refused() {
    let sandbox = cases();
    for (arguments, cause) in [
        ("title-row.txt", "line 1, column 1: found 'w' (and further on 'g', 'f')"),
        ("blank-line-in-map.txt", "a blank line ends the map at line 3"),
        ("zero-among-costs.txt --digits", "`--wall 0`"),
        ("costs.json", "with --digits"),
        ("inf-walls.txt", "with --digits"),
        ("true-false.txt", "`--wall true` or `--wall false`"),
        ("true-false.txt --wall true --open true", "only one of true and false"),
        ("pandas-costs.csv --digits --open 0", "or the labels of its columns"),
        ("maze-indented.txt --moves 4", "line 1, column 1: the blank margin"),
        ("maze-trailing-space.txt --moves 4", "line 2, column 8: the blank margin"),
        ("split.map split.map.scen --to 1,1", "cannot be used with"),
        ("room.yaml", "describes a robot's map; pass its picture, room.pgm"),
    ] {
        sandbox.twisty(&format!("route {arguments}")).exits(2).tells(cause);
    }
}

#[test]
fn transparent_pixels_beside_a_white_floor_are_unknown_space() {
    let ran = cases().twisty("route transparent.png --from 0,0 --to 2,0");
    ran.exits(1).prints("no route").tells("transparent are read as a wall");
}

#[test]
fn no_flag_that_changes_a_route_passes_for_a_title() {
    let others = "paths variant threads query output force json timeout color quiet year help";
    let sandbox = Sandbox::with(&[]);
    let help = sandbox.twisty("route --help").exits(0).out;
    let lines = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
    let flags = lines.filter_map(|line| line.split("--").nth(1)?.split(' ').next());
    let flags: Vec<_> = flags.filter(|flag| !others.split(' ').any(|it| it == *flag)).collect();
    assert!(flags.contains(&"moves"), "{flags:?}");
    for flag in flags {
        let title = if ["from", "to"].contains(&flag) { "from A to B" } else { flag };
        let ran = sandbox.twisty_in("", "route -", &format!("With {title}\nS.E"));
        ran.exits(2).tells("could be an instruction");
    }
}

#[test]
fn a_margin_that_changes_no_route_is_read() {
    let sandbox = Sandbox::with(&[]);
    for (maze, cost) in [
        ("  #####  \n  S   #\n  ### #\n  #   E\n  #####", 6.0),
        ("  ####\n  S  #\n     #\n  E  #\n  ####", 2.0),
    ] {
        let ran = sandbox.twisty_in("", "route - --moves 4 --json", maze).exits(0);
        assert_eq!(ran.json()[0]["cost"], cost, "{maze}");
    }
}

#[test]
fn spaces_are_floor_beside_other_open_marks_only_if_a_flag_says_so() {
    let sandbox = Sandbox::with(&[("map.txt", "S o x\nx o E")]);
    sandbox.twisty("route map.txt --open o --wall x").exits(2).tells("only separate the cells");
}

#[test]
fn no_route_says_how_the_map_was_read() {
    let sandbox = Sandbox::with(&[("map.txt", "The cave\nS#E\n.#.")]);
    let reading = "map.txt was read as 3×2 cells, for 4 moves, under the title `The cave`";
    sandbox.twisty("route map.txt --moves 4").exits(1).tells(reading);
    sandbox.twisty("run 15 -i map.txt --json").exits(1).prints("read as 3×2 cells");
}

#[test]
fn a_flag_never_brings_a_second_reading_in_silence() {
    let sandbox = Sandbox::with(&[]);
    for (flags, map, cause) in [
        ("--open o", "ooS \no##\nooE", "the blank margin"),
        ("--digits", " S#E\n 9#9\n 999", "the blank margin"),
        ("--digits --from 2,1 --to 3,1", " #####\n #119#\n #####", "the blank margin"),
        ("--digits --from 0,0 --to 1,2", "1\t\t9\n\t1\t1\n1\t1\t", "line 1, column 3"),
        ("--open 2 --wall 0 --from 0,0 --to 2,0", "212\n222", "found '1'"),
    ] {
        sandbox.twisty_in("", &format!("route - --moves 4 {flags}"), map).exits(2).tells(cause);
    }
}
