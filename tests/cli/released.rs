//! The files in `tests/released` are as releases wrote them. Never write them anew.

use pretty_assertions::assert_eq;

use crate::sandbox::Sandbox;

fn released() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    sandbox.copy_to("tests/released", ".");
    sandbox
}

#[test]
fn recorded_answers_still_hold() {
    let checked = released().twisty("check --variant default --json").exits(0);
    assert_eq!(
        checked.fields("day part status"),
        ["13 1 ok", "13 2 ok", "14 1 ok", "14 2 ok", "15 1 ok", "15 2 ok"]
    );
}

#[test]
fn saved_and_generated_boards_open_whole() {
    let sandbox = released();
    sandbox.twisty("flow solve saved.txt").exits(0).prints("R──┐\nG─G│\nR──┘");
    let counts = sandbox.twisty("flow count generated.txt --json").exits(0).fields("count");
    let boards = sandbox.read("generated.txt").trim().split("\n\n").count();
    assert_eq!(counts, vec!["1"; boards]);
}

#[test]
fn its_pictures_are_known_as_ours() {
    let sandbox = released();
    for name in ["picture.svg", "picture.png"] {
        sandbox.twisty(&format!("show 13 --size 4x4 -o {name}")).exits(0).tells("wrote");
    }
}
