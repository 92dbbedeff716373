//! Other programs' formats, and the layouts that people type.

use itertools::Itertools;
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use twisty_grids::flow::{self, Board, Limits, PackEntry};
use twisty_grids::maze::Office;

use crate::common;

const LEVEL: &str = "A...\nB.B.\nA...";

fn case(name: &str) -> String {
    common::case(&format!("boards/{name}"))
}

fn only(text: &str) -> PackEntry {
    flow::read_pack(text, flow::Rules::default()).unwrap().into_iter().exactly_one().unwrap()
}

fn count(board: &Board) -> u64 {
    board.count(None, &Limits::default()).unwrap().to_u64().unwrap()
}

#[test]
fn each_case_has_its_number_of_solutions() {
    for (name, solutions) in [
        ("two-numbers-in-a-row.csv", 8),
        ("colour-zero.csv", 3),
        ("short-comment.txt", 1),
        ("pasted.tsv", 1),
        ("flat.txt", 4),
        ("pairs-then-size.txt", 1),
        ("height-first.txt", 1),
        ("matrix.json", 1),
        ("packed-zeros.txt", 1),
        ("game-pack.txt", 1),
        ("side-then-pairs.txt", 2),
        ("needs-empty-cells.txt", 0),
        ("wall-with-comment.txt", 1),
        ("hash-for-empty.txt", 0),
    ] {
        for text in
            [case(name), format!("\u{feff}My level\n\n{}\n", case(name)).replace('\n', "\r\n")]
        {
            assert_eq!(count(&text.parse().unwrap()), solutions, "{name}");
        }
    }
    let with = |name, rules: &str| {
        flow::read_pack(&case(name), rules.parse().unwrap()).unwrap().remove(0).board.unwrap()
    };
    assert_eq!(count(&with("two-bridges.txt", "bridges")), 1);
    assert!(count(&with("needs-empty-cells.txt", "numberlink")) > 0);
}

#[test]
fn what_could_mean_something_else_gets_a_note() {
    for (text, note) in [
        (case("two-stars.txt"), "`#` is a hole"),
        (case("kind-in-a-comment.txt"), "names a kind of board, and was ignored"),
        (case("highest-number-above.txt"), "the 3 above the rows is not the number of pairs"),
        (case("wrong-pair-count.txt"), "the 3 above the rows is not the number of pairs"),
        (case("hash-for-empty.txt"), "`#` is a hole, and `.` an empty cell"),
    ] {
        assert!(only(&text).notes.concat().contains(note), "{text}");
    }
    assert_eq!(only(&format!("Level 1\n# easy\n4 3\n{LEVEL}")).notes, [""; 0]);
}

#[test]
fn what_cannot_be_read_surely_is_refused() {
    for (text, line, cause) in [
        (case("long-first-row.txt"), 1, "this row has 6 cells"),
        (case("wall-misspelled.txt"), 4, "expected `wall`"),
        (case("rules-misspelled.txt"), 1, "`rules: WORD`"),
        (case("unknown-line.txt"), 4, "neither a row nor"),
        (case("title-blank-row.csv"), 2, "or the first row of the grid"),
        (case("variant-link.txt"), 1, "variant rules"),
        (case("filled-in.txt"), 1, "looks like a solution"),
        ("rules numberlink\nA.A".into(), 1, "`rules: WORD`"),
        ("bridge 1,1\nA.A".into(), 1, "could be an instruction"),
        ("A.A\n\nSolved in one move".into(), 3, "neither a row nor"),
        ("A.A\n\nTODO check this\nwall 0,0 1,0".into(), 3, "neither a row nor"),
        ("rules: numberlink\n[[1,0,1]]".into(), 1, "this format has no settings"),
        ("[[1,0,1]]\nNo way round".into(), 2, "neither a row nor"),
        ("[1,0,1]\n2,0,2".into(), 2, "neither a row nor"),
        ("1 0 1\n0 0".into(), 2, "this row has 2 cells"),
        ("[[1,0,1],\n [0,0]]".into(), 2, "this row has 2 cells"),
        ("[[1,0,1],\n [0,0,0]".into(), 2, "bracket closed"),
        ("3,0,1,3;0,1,2;3,4,5".into(), 1, "cut short"),
        ("https://puzz.link/p?numlin/4/3/1i2g2g1".into(), 1, "cut short"),
        ("https://puzz.link/p?slither/4/3/1i2g2g1i".into(), 1, "another kind"),
        (format!("5 3\n{LEVEL}"), 1, "this size is 5×3"),
    ] {
        let error = text.parse::<Board>().unwrap_err();
        assert!(error.line() == line && error.cause().contains(cause), "{text}: {error}");
    }
    assert!(
        "max steps 10\n1350".parse::<Office>().is_err() && "Day 13\n1350".parse::<Office>().is_ok()
    );
}

#[test]
fn every_format_spells_the_same_level() {
    let filled = [
        format!("Here is my level:\n```text\n{LEVEL}\n```\nThanks!"),
        format!("4 3 2\n{LEVEL}"),
        format!("3\n4\n\n{LEVEL}"),
        ",0,1,2,3\n0,1,,,\n1,2,,2,\n2,1,,,".into(),
        ",A,B,C,D\n1,7,,,\n2,8,,8,\n3,7,,,".into(),
        "grid = [\n  ['A', '', None, ''],\n  ['B', '.', 'B', '.'],\n  ['A', 0, 0, 0],\n]".into(),
        r#"{"rows": ["A...", "B.B.", "A..."], "name": "x"}"#.into(),
        case("minus-one.txt"),
        case("highest-number-above.txt"),
        case("wrong-pair-count.txt"),
        "0,-1,-1,-1\n1,-1,1,-1\n0,-1,-1,-1".into(),
        "int level[3][4] = {{1,0,0,0}, {2,0,2,0}, {1,0,0,0}};".into(),
        "[1 0 0 0; 2 0 2 0; 1 0 0 0]".into(),
        "[[1 0 0 0]\n [2 0 2 0]\n [1 0 0 0]]".into(),
        "pzprv3\narukone\n3\n4\npassallcell\nA . . .\nB . B .\nA . . .".into(),
        "4:3+B,0,1,2;4,5,6;0,1,2,3,7,11,10,9,8".into(),
        "http://pzv.jp/p.html?arukone/4/3/-10i+101g+101g-10i".into(),
    ];
    for text in filled {
        assert_eq!(only(&text).board.unwrap().to_string(), LEVEL, "{text}");
    }
    for text in
        [case("link.txt"), case("pzprv3.txt"), "https://puzz.link/p?arukone/e/4/3/1i2g2g1i".into()]
    {
        let entry = only(&text);
        let board = entry.board.unwrap();
        assert!(entry.replaceable_lines.is_none() && !board.must_fill());
        assert_eq!(
            board.to_string(),
            format!("rules: numberlink\n{LEVEL}").parse::<Board>().unwrap().to_string()
        );
    }
    assert_eq!(flow::read_pack("[[[1,1]], [[2],[2]]]", flow::Rules::default()).unwrap().len(), 2);
    assert_eq!(only("[[]]").board.unwrap().pairs().len(), 2);
}

#[test]
fn numbers_and_links_give_their_boards() {
    const SMALL: &str = "rules: numberlink\nA . A\nB . B";
    for (text, boards) in [
        (case("floats.json"), &["A..A\nB..B"][..]),
        (case("numpy.txt"), &["A.A\nB.B"]),
        (case("play-link.txt"), &[SMALL]),
        (case("play-link.txt").replace('?', "?type=editor&"), &[SMALL]),
        (case("one-line-pzprv3.txt").repeat(2), &[SMALL, SMALL]),
        (case("two-links.txt"), &[SMALL, "rules: numberlink\nA . . A\nB . . B"]),
    ] {
        let pack = flow::read_pack(&text, flow::Rules::default()).unwrap();
        let read = pack.into_iter().map(|entry| entry.board.unwrap().to_string()).collect_vec();
        assert_eq!(read, boards, "{text}");
    }
}

#[test]
fn a_line_between_two_boards_is_never_given_to_the_wrong_one() {
    for line in ["rules: numberlink\n\n", "\nwall 0,0 1,0\n", "no way round\n\n"] {
        let pack = flow::read_pack(&format!("A.A\n{line}B.B"), flow::Rules::default()).unwrap();
        assert!(pack[0].board.is_err(), "{line}");
        assert_eq!(pack[1].board.as_ref().unwrap().to_string(), "B.B");
    }
}

#[test]
fn a_long_pack_needs_no_blank_lines() {
    for board in ["3 1\nA.A\n", "2 1\n1 1\n", "1 3\nA.A\n", "2\nAA\nBB\n", "Next level\nA.A\n"] {
        let pack = flow::read_pack(&board.repeat(1000), flow::Rules::default()).unwrap();
        assert_eq!(pack.iter().filter(|entry| entry.board.is_ok()).count(), 1000, "{board:?}");
    }
}

proptest! {
    #![proptest_config(common::seeded(3000))]

    #[test]
    fn no_damage_makes_a_reader_panic(
        name in prop::sample::select(vec![
            "game-pack.txt", "link.txt", "pzprv3.txt", "matrix.json", "pairs-then-size.txt",
            "colour-zero.csv",
        ]),
        edits in prop::collection::vec((0..80_usize, "[\\]\\[0-9,;:|/'\"é+ \n-]{0,2}"), 1..4),
    ) {
        let mut text = case(name).chars().collect_vec();
        for (at, new) in edits {
            let at = at % text.len().max(1);
            text.splice(at..text.len().min(at + 1), new.chars());
        }
        prop_assert!(flow::read_pack(&String::from_iter(text), flow::Rules::default()).map_or(true, |pack| !pack.is_empty()));
    }
}
