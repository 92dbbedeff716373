//! `twisty route`

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::common;
use crate::sandbox::{Sandbox, TWISTY, run};

fn sandbox() -> Sandbox {
    let row = |query: &str| format!("0 a.map 4 2 {query}\n");
    let scenario = ["0 0 1 1 1.41", "0 0 1 0 2", "0 0 2 0 2", "0 0 3 0 3"].map(row).concat();
    Sandbox::with(&[
        ("a.map", "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n"),
        ("a.scen", &format!("version 1\n{scenario}")),
    ])
}

#[test]
fn every_query_is_answered_in_order_and_checked() {
    for threads in [1, 3] {
        let ran = sandbox()
            .twisty(&format!("route a.map a.scen --json --variant jpsplus --threads {threads}"))
            .exits(1);
        let expected = [
            "1.4142135623730951 1.41 null",
            "1.0 2.0 the scenario says 2",
            "null 2.0 2,0 is a wall",
            "null 3.0 no route joins the two cells",
        ];
        assert_eq!(ran.fields("length expected message")[..4], expected);
        let summary = &ran.json()[4]["summary"];
        assert_eq!(
            ["variant", "queries", "mismatches"].map(|name| summary[name].clone()),
            [json!("JpsPlus"), json!(4), json!(1)]
        );
    }
}

#[test]
fn four_moves_are_not_held_to_the_scenario() {
    let ran = sandbox().twisty("route a.map a.scen --json --moves 4 --paths");
    assert_eq!(
        ran.json()[1],
        json!({"from": [0, 0], "to": [1, 0], "length": 1.0, "cost": 1.0, "expected": null, "path": [[0, 0], [1, 0]]})
    );
}

#[test]
fn mistakes_are_named() {
    sandbox().twisty("route a.scen a.map").exits(2).tells("this is a scenario");
    sandbox().twisty("route a.map").exits(2).tells("--from X,Y");
    sandbox().twisty("route a.map --from 0,0 --to 4,0").exits(2).tells("4,0 is off the map");
    sandbox().twisty("route a.map a.scen --variant dfs").exits(2).tells("Bitmask, Jps");
}

#[test]
#[ignore = "needs TWISTY_DATA"]
fn of_the_shared_maps_only_battleground_has_odd_rows() {
    for scenario in common::data_files("maps", "scen") {
        let mut command = Sandbox::with(&[]).command(TWISTY);
        command
            .current_dir(common::data(""))
            .args(["route", "--json"])
            .arg(scenario.with_extension(""))
            .arg(&scenario);
        let summary = run(&mut command, "").json().pop().unwrap()["summary"].take();
        // Seven of its rows end on a tree or a wall.
        let odd = if scenario.ends_with("battleground.map.scen") { [55, 7] } else { [0, 0] };
        assert_eq!(
            [&summary["mismatches"], &summary["unanswered"]],
            odd.map(|rows| json!(rows)).each_ref(),
            "{scenario:?}"
        );
    }
}

fn cases() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    sandbox.copy_to("tests/cases/maps", ".");
    sandbox
}

#[test]
fn maps_as_people_keep_them_give_their_routes() {
    let sandbox = cases();
    sandbox.write("plain.pgm", "P2 # by hand\n3 3\n15\n15 15 15\n0 12 15\n15 15 15\n");
    sandbox.write("nested.json", "[[0, 0, 0], [1, 1, 0], [0, 0, 0]]");
    sandbox.write("inverted.txt", "1 1 1\n0 0 1\n1 1 1");
    sandbox.write("ragged.txt", "\n A\n##\n B\n   #");
    let down = "--from 0,0 --to 0,2";
    for (arguments, cost) in [
        (format!("zero-one.csv {down}"), 6.0),
        (format!("maze.png {down}"), 6.0),
        (format!("occupancy.pgm {down}"), 6.0),
        (format!("warehouse.map {down}"), 6.0),
        (format!("dashes.txt {down} --open -"), 6.0),
        (format!("plain.pgm {down}"), 6.0),
        (format!("nested.json {down}"), 6.0),
        (format!("inverted.txt {down} --wall 0"), 6.0),
        (format!("digits.txt {down} --digits"), 2.0),
        ("spaces.txt --from A --to B".into(), 6.0),
        ("ragged.txt --from A --to B".into(), 4.0),
        ("water.map water.map.scen".into(), 3.0),
    ] {
        assert_eq!(
            sandbox.twisty(&format!("route --moves 4 --json {arguments}")).exits(0).json()[0]["cost"],
            cost,
            "{arguments}"
        );
    }
    sandbox.twisty(&format!("route zero-one.csv {down}")).tells("1 is read as a wall");
    sandbox.twisty(&format!("route dashes.txt {down}")).exits(2).tells("--wall, --open, --cost");
    sandbox.twisty("route split.map split.map.scen").exits(0).prints("no route");
    sandbox.twisty("route open.map version-0.scen").exits(0).prints("1.414");
    sandbox
        .twisty("route open.map two-maps.scen")
        .exits(0)
        .prints("1 query")
        .tells("left out 1 row");
}

#[test]
fn costs_corners_and_goals_change_the_route() {
    let sandbox = Sandbox::with(&[("a.txt", "A~B#.\n..#.C\nB....")]);
    let route = |arguments: &str| {
        sandbox.twisty(&format!("route a.txt --cost ~=9 --open BC --from A {arguments}"))
    };
    let first = |arguments: &str| {
        route(&format!("{arguments} --json")).exits(0).fields("to cost reached").remove(0)
    };
    assert_eq!(first("--to B"), "[0,2] 2.0 null");
    assert_eq!(first("--to 2,0"), "[2,0] 10.0 null");
    assert_eq!(first("--to 2,0 --corners one"), "[2,0] 2.8284271247461903 null");
    assert_eq!(first("--to 3,0 --closest --moves 4"), "[3,1] 6.0 false");
    route("--to B --variant Jps").exits(2).tells("Jps cannot serve cells that differ in cost");
    route("--to B -o a.svg").exits(0);
    assert!(sandbox.read("a.svg").contains("costs up to 9"));
}

#[test]
fn one_message_names_every_mark_without_a_meaning() {
    let sandbox = Sandbox::with(&[("a.txt", "S.~.\n.^~.\n.*.E\n"), ("a.csv", "0,2,0\n0,3,1\n")]);
    sandbox.twisty("route a.txt").exits(2).tells("found '~' (and further on '^', '*'); expected");
    sandbox.twisty("route a.txt --open ~^").exits(2).tells("found '*'; expected");
    sandbox.twisty("route a.csv").exits(2).tells("found '2' (and further on '3'); expected");
}

#[test]
fn a_cost_for_a_mark_that_is_not_there_gets_a_note() {
    let sandbox = Sandbox::with(&[("a.txt", "S.E\n")]);
    sandbox.twisty("route a.txt --cost ~=5").exits(0).tells("no cell has the mark '~' of --cost");
}

#[test]
fn a_picture_marks_every_goal_and_says_if_none_was_reached() {
    let sandbox = Sandbox::with(&[("a.txt", "A..#B\n...#B\n")]);
    sandbox.twisty("route a.txt --from A --to B --closest -o a.svg").exits(0);
    let picture = sandbox.read("a.svg");
    assert_eq!(picture.matches(">E<").count(), 2);
    assert!(picture.contains("as near as it gets"));
}

#[test]
fn a_wide_unit_goes_round_a_narrow_gap() {
    let sandbox = cases();
    let route =
        |flags: &str| sandbox.twisty(&format!("route wide-unit.txt --moves 4 --from 0,0 {flags}"));
    assert_eq!(route("--to 0,3 --json").exits(0).json()[0]["length"], 5.0);
    for flags in ["", "--closest", "--variant Hubs"] {
        let ran = route(&format!("--to 0,3 --size 2 --json {flags}")).exits(0);
        assert_eq!(ran.json()[0]["length"], 13.0);
    }
    route("--to 1,2 --size 2").exits(1).prints("does not fit with its top left on 1,2");
    route("--to 0,2 --size 2").exits(1).prints("0,2 is a wall");
    route("--to 0,3 --size 18446744073709551615").exits(1).prints("does not fit");
    route("--to 0,3 --size 0").exits(2);
    route("--to 0,3 --size 2 --smooth -o a.svg").exits(0).prints("0,0 5,0 5,3 0,3");
    let picture = sandbox.read("a.svg");
    assert!(picture.contains("unit of 2×2 cells") && picture.contains("smoothed to 13.000"));
    assert_eq!(picture.matches(">+<").count(), 2);
}

#[test]
fn smoothing_adds_waypoints_and_is_refused_with_costs() {
    let sandbox = Sandbox::with(&[("a.txt", "S....#.\n.....#.\n.~...#.\n....E#.\n")]);
    let smoothed = |flags: &str| {
        let ran = sandbox.twisty(&format!("route a.txt --open ~ --smooth --json {flags}"));
        ran.fields("waypoints smoothed_length").remove(0)
    };
    assert_eq!(smoothed("--paths"), "[[0,0],[4,3]] 5.0");
    assert_eq!(smoothed("--from 1,1 --to 1,1"), "[[1,1]] 0.0");
    assert_eq!(smoothed("--from 0,0 --to 6,0"), "null null");
    sandbox.twisty("route a.txt --cost ~=2 --smooth").exits(2).tells("cannot be used with costs");
}

#[test]
#[cfg(target_os = "linux")] // It needs `ulimit -v`.
fn short_memory_gives_a_lighter_technique_or_a_message() {
    let cell = |n: u64| if n.pow(3) % 999_983 % 5 == 1 && n > 2000 { '#' } else { '.' };
    let row = |y: u64| (0..1000).map(|x| cell(1000 * y + x)).chain(['\n']).collect::<String>();
    let noise = (0..1000).map(row).collect::<String>() + "\n" + &"0,0 -> 9,0\n".repeat(3000);
    let large = (".".repeat(8192) + "\n").repeat(8192) + "\n0,0 -> 9,0\n";
    let sandbox = Sandbox::with(&[("noise.txt", &noise), ("large.txt", &large)]);
    let route = |name: &str| {
        let script = format!("ulimit -v 100000; exec '{TWISTY}' route {name} --json --threads 1");
        run(sandbox.command("sh").args(["-c", &script]), "")
    };
    assert_eq!(route("noise.txt").exits(0).json()[3000]["summary"]["technique"], "Bitmask");
    route("large.txt").exits(2).tells("out of memory");
}
