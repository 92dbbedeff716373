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
        json!({"from": [0, 0], "to": [1, 0], "length": 1.0, "expected": null, "path": [[0, 0], [1, 0]]})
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
        let odd = if scenario.ends_with("battleground.map.scen") { [55, 15] } else { [0, 0] };
        assert_eq!(
            [&summary["mismatches"], &summary["unanswered"]],
            odd.map(|rows| json!(rows)).each_ref(),
            "{scenario:?}"
        );
    }
}
