//! A title is only what cannot be an instruction.

use pretty_assertions::assert_eq;
use twisty_grids::flow::{self, Rules};
use twisty_grids::utils::ParseError;

use crate::common::case;
use crate::reading::{boards, office, problem};

type Reader = fn(&str) -> Result<String, ParseError>;
const BOARD: (Reader, &str) = (boards, "A.B.\nB..A\n....");
const MAP: (Reader, &str) = (problem, "S..\n...\n..E");
const OFFICE: (Reader, &str) = (office, "1350");

#[track_caller]
fn assert_instruction(read: Reader, text: &str, line: usize) {
    let error = read(text).expect_err(text);
    assert!(error.cause().contains("could be an instruction"), "{text}: {error}");
    assert_eq!(error.line(), line, "{text}");
}

#[test]
fn each_case_is_refused() {
    assert_instruction(boards, &case("boards/mode-wrap.txt"), 1);
    assert_instruction(boards, &case("boards/late-rules.json"), 2);
    assert_instruction(problem, &case("maps/map-moves.txt"), 1);
    assert_instruction(office, &case("day13/steps-in-words.txt"), 1);
    assert_instruction(office, &case("day13/destination.txt"), 1);
}

#[test]
fn a_line_with_a_setting_s_word_is_no_title() {
    for ((read, rows), lines) in [
        (
            BOARD,
            &[
                "wrap: true",
                "rules - wrap",
                "The edges wrap around",
                "Hexagonal",
                "Hexagon grid",
                "Number Link",
                "wrapEdges",
                "Numberlink 3",
            ][..],
        ),
        (
            MAP,
            &[
                "4 moves only",
                "No diagonals",
                "Never go diagonally",
                "allowDiagonal false",
                "Size: 3x2",
                "size: 2",
                "from A to B",
                "0 is a wall",
                "unit size 2",
            ],
        ),
        (OFFICE, &["Goal: [7, 4]", "goal x=7 y=4", "twenty steps", "no further than 20", "max 13"]),
    ] {
        for line in lines {
            assert_instruction(read, &format!("{line}\n{rows}"), 1);
            assert_instruction(read, &format!("{line}\n```\n{rows}\n```"), 1);
        }
    }
}

#[test]
fn a_line_that_gives_a_value_or_names_a_cell_is_no_title() {
    let values = [
        "fill: no, level=3",
        "name: a, fill: no",
        "mode: torus (Level 3)",
        "neighbours=4 seed=7",
        "neighborNumber: 4",
        "Mode: Free Play",
        "Board Type: Torus",
        "Distance Metric: Manhattan",
        "Exit at: top right",
        "Movement: 4 directions",
        "Fill: not required",
        "fill the board: no",
        "level=3 fill=no",
        "Level 5: fill=no",
        "free: 1",
        "blocked: *",
        "mode: torus",
        "Must fill: No",
        "speed = 2",
        "fill: not every cell",
        "width: 77",
    ];
    let cells = ["query: 0,0 -> 2,0", "Entry: (2, 0)", "door at 1,1", "exit [2, 0]"];
    for (read, rows) in [BOARD, MAP, OFFICE] {
        for line in values.into_iter().chain(cells) {
            let refused = |text: &str| read(text).map_err(|error| error.line());
            assert_eq!(refused(&format!("{line}\n{rows}")), Err(1), "{line}");
            assert_eq!(refused(&format!("{line}\n```\n{rows}\n```")), Err(1), "{line}");
            assert_eq!(read(&format!("# {line}\n{rows}")), Ok(read(rows).unwrap()), "{line}");
        }
    }
}

#[test]
fn a_title_that_only_describes_is_read() {
    let anywhere = [
        "Name: my maze",
        "Year: 2016",
        "Chapter One: The Cave",
        "Day 13 - Part Two: more",
        r"C:\mazes\a.txt",
        "day: 13",
        "--- Day 13: A Maze ---",
        "=== Mine ===",
        "AoC 2016/13, part 1",
    ];
    let above_grids = [
        "Level 5: Mania",
        "Level: 5",
        "Level 1: (5 x 5)",
        "Stage 2: Caves",
        "Daily Puzzles: March 3",
        "FLOW FREE: Mania",
        "Flow Free: 5x5",
        "Created: 2024-01-02 12:30",
        "Source: https://example.com/?page=2",
        "Flow Free: Mania",
        "Mania: level 5",
        "Author: Stephen Wallace",
        "https://example.com/levels?id=3",
        "Road to Rome (10x10)",
    ];
    for ((read, rows), titles) in [
        (BOARD, &anywhere[..]),
        (MAP, &anywhere),
        (OFFICE, &anywhere),
        (BOARD, &above_grids),
        (MAP, &above_grids),
        (BOARD, &["Size: 4x3", "pairs: 2", "Grid size: 4X3", "Width: 4, Height: 3"]),
        (MAP, &["size 3x3"]),
    ] {
        for title in titles {
            assert_eq!(read(&format!("{title}\n{rows}")), Ok(read(rows).unwrap()), "{title}");
        }
    }
}

#[test]
fn a_title_may_name_what_the_board_has_anyway() {
    for (title, board) in [
        ("Hexes, level 1", "rules: hex\nA   A\n  ."),
        ("Bridges pack", "#A#\nB+B\n#A#"),
        ("Walls and warps", "A|A . ~"),
        ("Numberlink", "https://puzz.link/p?numlin/3/1/1g1"),
    ] {
        assert_eq!(boards(&format!("{title}\n{board}")), Ok(boards(board).unwrap()));
        assert_instruction(boards, &format!("{title}\n\nA.A"), 1);
    }
    assert_instruction(boards, "wrap around\nA . A ~\nB . B", 1);
    for text in ["Numberlink 3\nA.A", "mode: numberlink\nA.A", &case("boards/late-rules.json")] {
        let flagged = flow::read_pack(text, "numberlink".parse().unwrap()).unwrap();
        assert!(flagged[0].board.is_ok(), "{text}");
    }
}

#[test]
fn every_format_is_checked() {
    for board in ["3,0,1,2;0,1,2,5,8,7,6;3,4", "[[1,0,1]]", "http://pzv.jp/p.html?arukone/3/1/1g1"]
    {
        assert_instruction(boards, &format!("mode: wrap\n{board}"), 1);
    }
    for beside in [
        r#""moves": 4"#,
        r#""fill": false"#,
        r#""Fill": "not needed""#,
        r#""size": 3"#,
        r#""width": 2"#,
    ] {
        for read in [boards, problem] {
            assert_instruction(read, &format!(r#"{{{beside}, "grid": [[1,0,1]]}}"#), 1);
            assert_instruction(read, &format!("{{\"grid\": [[1,0,1]],\n{beside}}}"), 2);
        }
    }
    assert_instruction(boards, "2x2\n1 0 1 0", 1);
    for text in [
        "np.array([1,1,2,2]).reshape(2, 2)",
        "np.array([[1,0,1]], dtype=int).T",
        "np.flipud( [[1,0,1]] )",
        r#"np.array([[1,0,1]], dtype="int").T"#,
        r#"{"grid": np.flipud([[1,0,1]])}"#,
        "g = 1-np.array([[1,0,1]])",
        "g = 1 - np.array([[1,0,1]])",
        "reshape([1 0 1], 3, 1)",
        "[1 0 1]'",
        "m = [1 0 1].'; % map",
        "[[1,1,0]].reverse()",
        "[[1,1,0]][::-1]",
    ] {
        assert!(boards(text).unwrap_err().cause().contains("could change the list"), "{text}");
    }
    assert_instruction(boards, "wrap: yes, mode: bridges\n#A#\nB+B\n#A#", 1);
    assert_instruction(boards, "Level(fill=False, cells=[[1,0,1]])", 1);
    for text in [
        r#"{"name": "one, two: 3", "width": 3, "height": 1, "grid": [[1,0,1]], "id": 7}"#,
        "np.array([[1, 0, 1]]).tolist()",
        "const char* g[] = {\"A.A\"}; /* level 1 - easy */",
        r#"{"created_at": "2024-01-02", "grid": [[1,0,1]], "name": "level (1).png"}"#,
        "Board.Tiles = [[1,0,1]]",
        "flipped = [[1,0,1]]",
        "{'grid': [[1,0,1]], 'name': 'x'}",
        r#"{"name": "a=b", "levelIndex": 2, "grid": [[1,0,1]]}"#,
        "array([[1, 0, 1]], dtype=uint8)  # no wrap",
    ] {
        assert_eq!(boards(text).as_deref(), Ok("A.A\n"), "{text}");
    }
}

#[test]
fn an_instruction_between_two_boards_answers_for_neither() {
    let pack = flow::read_pack("A.A\nmode: wrap\nB.B\n\nC.C", Rules::default()).unwrap();
    assert_eq!(pack.iter().map(|it| it.board.is_ok()).collect::<Vec<_>>(), [false, false, true]);
}
