//! Files as people save and type them, errors that point, limits, and no panic on any text.

use itertools::Itertools;
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use twisty_grids::flow::{self, Board, Limits};
use twisty_grids::maze::Office;
use twisty_grids::route::{Map, Problem, Scenario};
use twisty_grids::utils::{ParseError, Point};

use crate::common;

const OFFICE: &str = "10\nstart 1,1\ntarget 7,4\nsteps 40\n";
const BOARD: &str = "A...\nB.B.\nA...\n";
const PROBLEM: &str = "#..#\n.#..\n....\n\n1,0 -> 3,2\n0,1 -> 2,0\n";
const MOVING_AI: &str = "type octile\nheight 3\nwidth 4\nmap\n@..T\n.@G.\n..S.\n";
const SCENARIO: &str = "version 1\n0\tsome map.map\t4\t3\t1\t0\t3\t2\t3.41421356\n";

// Each reader, with what it read spelled out in full.
pub fn office(text: &str) -> Result<String, ParseError> {
    Ok(format!("{:?}", text.parse::<Office>()?))
}

pub fn boards(text: &str) -> Result<String, ParseError> {
    let boards =
        flow::read_pack(text, flow::Rules::default())?.into_iter().map(|entry| entry.board);
    boards.process_results(|mut boards| boards.join("\n\n") + "\n")
}

fn cells(map: &Map) -> String {
    let cell = |x, y| if map.is_open(Point::new(x as i64, y as i64)) { '.' } else { '#' };
    (0..map.height()).map(|y| (0..map.width()).map(|x| cell(x, y)).collect::<String>()).join("\n")
}

pub fn map(text: &str) -> Result<String, ParseError> {
    Ok(cells(&text.parse()?))
}

pub fn problem(text: &str) -> Result<String, ParseError> {
    let Problem { map, queries, .. } = text.parse()?;
    Ok(format!("{}\n\n{}\n", cells(&map), queries.iter().join("\n")))
}

fn scenario(text: &str) -> Result<String, ParseError> {
    Ok(format!("{:?}", Scenario::read(text, &MOVING_AI.parse()?, "")?.queries))
}

type Reader = fn(&str) -> Result<String, ParseError>;
const READERS: [(Reader, &str); 5] =
    [(office, OFFICE), (boards, BOARD), (problem, PROBLEM), (map, MOVING_AI), (scenario, SCENARIO)];

#[track_caller]
fn assert_refused(reader: Reader, text: &str, place: (usize, usize), cause: &str) {
    let error = reader(text).unwrap_err();
    assert!(error.cause().contains(cause), "{error}");
    assert_eq!((error.line(), error.column()), place, "{error}");
}

#[test]
fn every_reader_takes_a_file_as_it_is_saved_or_pasted() {
    for (read, clean) in READERS {
        let each_line = |before: &str, after: &str| {
            clean.lines().map(|line| format!("{before}{line}{after}\n")).join("")
        };
        let titles = [
            "Name: my maze\n",
            "My puzzle\n\n",
            "# a note\n",
            "--- Day 13: A Maze ---\n",
            "Example\n",
            "ADVENT OF CODE 2016\n",
        ];
        let saved = [
            each_line("", "\r"),
            each_line("", " \t"),
            each_line("    ", ""),
            each_line("\t", ""),
            clean.replace('\n', "\r"),
            format!("\u{feff}{clean}"),
            format!("\n \n{clean}\n\t\n\n"),
            clean.trim_end().to_owned(),
        ];
        for text in saved.into_iter().chain(titles.map(|title| format!("{title}{clean}"))) {
            assert_eq!(read(&text), Ok(read(clean).unwrap()), "{text:?}");
        }
    }
}

#[test]
fn every_reader_refuses_nothing_and_web_pages() {
    for (read, _) in READERS {
        assert_refused(read, " \n\n", (1, 1), "empty");
        assert_refused(read, "\n<!DOCTYPE html>\n<p>1350</p>", (1, 1), "web page");
    }
}

#[test]
fn day_13_as_people_type_it() {
    for text in [
        "Your puzzle input is 10.\nTARGET (7, 4)\nSteps: 40",
        "steps:40\nfavorite number = 10\ntarget 7, 4",
    ] {
        assert_eq!(office(text), office(OFFICE));
    }
    assert_eq!(office("Mine:\n```\n10 # mine\ntarget 7,4\n```\nsteps 40"), office(OFFICE));
    assert_refused(office, "13x50", (1, 3), "the end of the line");
    assert_refused(office, "-5", (1, 1), "expected the favourite number");
    assert_refused(office, "18446744073709551616", (1, 1), "over the limit");
    assert_refused(office, "10\n11", (2, 1), "already given");
    assert_refused(office, "stpes 40\n10", (1, 1), "`steps N`");
    assert_refused(office, "goal 7,4\n10", (1, 1), "`target X,Y`");
    assert_refused(office, "10\nstart 1 1", (2, 9), "a comma");
}

#[test]
fn every_layout_spells_the_same_board() {
    for text in [
        "A___\nB_B_\nA___",
        "A---\nB-B-\nA---",
        "A . . .\nB . B .\nA . . .",
        "A\t.\t.\t.\nB\t.\tB\t.\nA\t.\t.\t.",
        "A\t\t\t\r\nB\t\tB\t\r\nA\t\t\t\r\n",
        "Level 1,,,\nA,,,\nB,,B,\nA,,,",
        "\"A\";\"\";;\nB; ;B;\nA;;;",
        "4 3\n 7  0  0  0\n31  0 31  0\n 7  0  0  0",
        "# first\n4 3\nA...\n# in between\nB.B.\nA...\n0 0\n",
        "4 3\n\nA...\nB.B.\nA...",
    ] {
        assert_eq!(boards(text).as_deref(), Ok(BOARD), "{text:?}");
    }
}

#[test]
fn what_only_looks_like_a_size_a_comment_or_a_title_is_a_row() {
    assert_eq!(boards("1 2\n0 0\n1 2").unwrap(), "AB\n..\nAB\n");
    assert_eq!(boards("1 1\n0 0").unwrap(), "AA\n..\n");
    assert_eq!(boards("R0G\nR0G\n000").unwrap(), "R.G\nR.G\n...\n");
    assert_eq!(boards("# A . A\n# B . B").unwrap(), "#A.A\n#B.B\n");
    assert_eq!(boards("Level\nL.v.l").unwrap(), "Level\nL.v.l\n");
    assert_eq!(boards("[._\n[._").unwrap(), "[._\n[._\n");
    assert_eq!(boards("A\tA\n\t\nB\tB").unwrap(), "AA\n..\nBB\n");
    assert_eq!(boards("1\t\t1\n2\t\t2\n\n3\t3\n\t\n4\t4").unwrap(), "A.A\nB.B\n\nAA\n..\nBB\n");
    assert_eq!(boards("3 1\nA.A\n2 1\nBB\nLevel two\nC.C").unwrap(), "A.A\n\nBB\n\nC.C\n");
}

#[test]
fn a_broken_board_is_pointed_at() {
    assert_refused(boards, "A...\nB.B\nA...", (2, 4), "has 3 cells; expected 4");
    assert_refused(boards, "...\nA..A\nB..B", (1, 4), "has 3 cells; expected 4");
    assert_refused(boards, "Red.x\nA..A\nB..B", (1, 5), "has 5 cells");
    assert_refused(boards, "RGB .\nRGB.\n....", (1, 4), "found ' '");
    assert_refused(boards, "A..\n.B.\n..A", (2, 2), "colour B appears once, at 1,1");
    assert_refused(boards, "A.A\n..A", (2, 3), "colour A appears 3 times");
    assert_refused(boards, "3 5\nA...\nB.B.\nA...", (1, 1), "the rows below are 4×3");
    assert_refused(boards, "Test\nA..A", (1, 1), "if this line is a title");

    assert_refused(boards, "G..g", (1, 1), "g at 3,0 is unpaired too");
    assert_refused(boards, "R.\n\n.R", (1, 1), "a blank line ends a board");
    assert_refused(boards, "A──A", (1, 2), "not its solution");
    assert_refused(boards, "...\n...", (1, 1), "no dots");
    assert_refused(
        boards,
        &format!("A{}A", ".".repeat(99)),
        (1, 101),
        &format!("limit of {}", Board::MAX_SIDE),
    );
}

#[test]
fn a_broken_board_leaves_the_rest_of_its_pack_readable() {
    let pack = flow::read_pack("AA\n\nB.\n\n2 1\nCC", flow::Rules::default()).unwrap();
    let found = pack.into_iter().map(|entry| (entry.board.is_ok(), entry.lines)).collect_vec();
    assert_eq!(found, [(true, 1..=1), (false, 3..=3), (true, 5..=6)]);
}

#[test]
fn day_15_as_people_type_it() {
    assert_eq!(problem("#..#\n.#..\n....\n(1, 0) -> (3, 2)\n\n0,1->2,0").unwrap(), PROBLEM);
    assert_eq!(problem("S.#\n..E").unwrap(), "..#\n...\n\n0,0 -> 2,1\n");
    assert_eq!(map(&MOVING_AI.replace("height 3\nwidth 4", "width 4\nheight 3")), map(PROBLEM));
}

#[test]
fn what_reads_as_a_board_s_table_reads_as_a_map_s() {
    for text in [
        "4 3\n#..#\n.#..\n....",
        "3\t4\n\n1001\n0100\n0000",
        "Level 1,,,\n#,,,#\n,#,,\nS,,,",
        "#\t\t\t#\n\t#\t\t\n\t\t\tE",
        ",A,B,C,D\n1,1,0,0,1\n2,0,1,0,0\n3,0,0,0,0",
        "\"1\";\"0\";0;1;\n0;1;0;0;\n0;0;0;0;",
        "1.0e+00 0.0e+00 0.0e+00 1.0e+00\n0. 1. 0. 0.\n0 0 0 0",
        "array([[1., 0., 0., 1.],\n  [0., 1., 0.,\n   0.],\n  [0., 0., 0., 0.]])",
        "{\n  \"name\": \"x\",\n  \"rows\": [\"#  #\", \" #  \", \"    \"]\n}",
        "My map:\n```\n#..#\n# a note\n.#..\n....\n```\nThanks!",
    ] {
        assert_eq!(map(text).as_deref(), Ok("#..#\n.#..\n...."), "{text:?}");
    }
    assert_refused(map, "5 3\n#..#\n.#..\n....", (1, 1), "the rows below are 4×3");
    assert_refused(map, "[[0, 0],\n [0,\n  x]]", (3, 3), "found 'x'");
    assert_refused(map, "[[0, 0]]\n[[1, 1]]", (2, 3), "a second map");
    assert_refused(map, "start 0,0\n..", (1, 1), "could be an instruction");
    assert_refused(map, "ab cde\n# S E#", (1, 1), "a title or a comment, or a row");
}

#[test]
fn a_broken_map_or_scenario_is_pointed_at() {
    assert_refused(problem, "..x\n...\n\n0,0 -> 1,1", (1, 3), "found 'x'");
    assert_refused(problem, "...\n..\n", (2, 3), "has 2 cells; expected 3");
    assert_refused(problem, "...\n\n0,0 -> 3,0", (3, 8), "3,0 is off the map");
    assert_refused(problem, "...\n\n...", (3, 1), "a blank line ends the map");
    assert_refused(map, "inf,0,1\n1,0,0\n1,1,0", (1, 1), "one mark or digit");
    assert_refused(problem, "S.S.E", (1, 3), "a second `S`");
    assert_refused(problem, "S..", (1, 4), "no query");
    assert_refused(map, &MOVING_AI.replace("height 3", "height 9"), (7, 5), "its header says 9");
    assert_refused(
        map,
        "type octile\nheight 99999\nwidth 99999\nmap\n.",
        (3, 1),
        &format!("over the limit of {}", Map::MAX_CELLS),
    );
    assert_refused(map, SCENARIO, (1, 1), "this is a scenario");
    assert_refused(scenario, MOVING_AI, (1, 1), "this is a map");
    assert_refused(
        scenario,
        &SCENARIO.replace("4\t3", "3\t4"),
        (2, 16),
        "a 3×4 map, but the map is 4×3",
    );
}

#[test]
#[ignore = "needs TWISTY_DATA"]
fn the_shared_layouts_spell_one_board() {
    for path in ["txt", "csv"].into_iter().flat_map(|kind| common::data_files("flow/layouts", kind))
    {
        for entry in flow::read_pack(&common::read(&path), flow::Rules::default()).unwrap() {
            assert_eq!(entry.board.unwrap().to_string(), BOARD.trim_end(), "{path:?}");
        }
    }
}

/// A sample with a few pieces put in or cut out, or pieces alone.
fn damaged_texts() -> impl Strategy<Value = String> {
    let samples = vec![
        OFFICE,
        BOARD,
        PROBLEM,
        MOVING_AI,
        SCENARIO,
        "2 2\n1 1\n0 0\n",
        "A,,\nA,,",
        "A─┐\nA─┘",
        "A\t\nA\t",
        "x = [[1, 0,\n 1],\n ['#', 0, 0]]",
        "A .|A ~\n  -\n. . .\nwall 0,0 0,1",
        "rules: hex\n  A\n.   A",
        ",A,B\n1,#,\n2,,#",
        "",
    ];
    let pieces = "\n|\n\n|\r| |\t|,|;|#|# |.|0|1|2 1|0 0|99999999999999999999|A|é|─|\"|\u{feff}|\u{1b}|->|(|[|]|{|'|~|map|width |Some words|-|\u{a0}";
    let usual = prop::sample::select(pieces.split('|').map(String::from).collect_vec());
    let piece = prop_oneof![9 => usual, 1 => any::<String>()];
    let edits = prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, piece), 0..6);
    (prop::sample::select(samples), edits).prop_map(|(sample, edits)| {
        let mut text = sample.chars().collect_vec();
        for (at, cut, piece) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + cut), piece.chars());
        }
        String::from_iter(text)
    })
}

proptest! {
    #![proptest_config(common::seeded(20_000))]

    #[test]
    fn a_map_reads_the_same_with_spaces_or_dots_for_its_floor(
        width in 1..7_usize,
        marks in prop::collection::vec(prop::sample::select(&['.', '.', '#', '#', 'S', 'E'][..]), 6..36),
    ) {
        let dotted = marks.chunks_exact(width).map(String::from_iter).join("\n");
        prop_assume!(dotted.contains(['#', 'S', 'E']));
        let cells = Ok(dotted.replace(['S', 'E'], "."));
        prop_assert_eq!(&map(&dotted), &cells);
        let spaced = dotted.replace('.', " ");
        for read in [map, problem] {
            if !read(&spaced).is_err_and(|error| error.cause().contains("margin")) {
                prop_assert_eq!(read(&spaced).ok(), read(&dotted).ok());
            }
        }
    }

    #[test]
    fn no_text_panics_a_reader_or_controls_the_terminal(text in damaged_texts()) {
        for error in READERS.iter().filter_map(|(read, _)| read(&text).err()) {
            let shown = format!("{error:#}");
            prop_assert!(!shown.contains(|c: char| c.is_control() && c != '\n'));
        }
        let board: Board = "A..\nA..".parse().unwrap();
        for attempt in flow::read_attempts(&text).unwrap_or_default() {
            let _verdict = board.verify(&attempt, &Limits::default());
        }
    }
}

#[test]
fn lists_with_different_names_are_not_taken_for_one_grid() {
    let object = "{\n \"walls\": [0,0],\n \"grid\": [[0,0],[1,0]]\n}";
    for text in [object, "walls = [0,0]\ngrid = [[0,0],[1,0]]"] {
        assert!(map(text).unwrap_err().cause().starts_with("either `walls` or `grid`"), "{text}");
    }
    assert_eq!(boards("level1 = [[1,1]]\nlevel2 = [[1,0,1]]").unwrap(), "AA\n\nA.A\n");
    assert_eq!(boards("row1 = [1,0,1]\nrow2 = [2,0,2]").unwrap(), "A.A\nB.B\n");
    assert!(map(r#"{"0": [0,0,0], "1": [1,1,0]}"#).is_err());
    let ruled = "{\n \"rules\": \"numberlink\",\n \"grid\": [[1,0,1]]\n}";
    assert_eq!(boards(ruled).unwrap_err().line(), 2);
}

#[test]
fn a_board_that_may_not_be_the_one_meant_gets_a_note() {
    for (text, note) in [
        ("0 1 2\n0 0 0\n3 0 3", "line 1 is read as labels"),
        ("R--.\nG.G.\nR...", "pipes are typed as"),
    ] {
        let notes = flow::read_pack(text, flow::Rules::default()).unwrap().remove(0).notes;
        assert!(notes.iter().any(|it| it.contains(note)), "{text}: {notes:?}");
    }
}
