//! Walls, bridges, warps, hexes and Numberlink as text: read, printed and verified.

use twisty_grids::flow::{self, Board, Cell, Limits, Method, Pipes, Shape};
use twisty_grids::utils::{Direction, Point};

use crate::common;

const WALLED: &str = "A .|B\n  -\nA . B ~\n. . .\n~";
const BRIDGE: &str = "rules: bridges\n# A #\nB + B\n# A #";
const HEXES: &str = "rules: hex\n  A\n.   .\n  .\n.   A";

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn at(x: i64, y: i64) -> Point {
    Point::new(x, y)
}

fn verdict(board: &Board, solution: &str) -> String {
    let attempts = flow::read_attempts(solution).unwrap();
    assert_eq!(attempts.len(), 1, "{solution}");
    board.verify(&attempts[0], &Limits::default()).map_or_else(|e| e.to_string(), |()| "ok".into())
}

/// Any other kind of board prints with a `rules:` line, a `wall` line or spaces between its cells.
fn is_plain(board: &Board) -> bool {
    !board.to_string().contains(' ')
}

#[test]
fn each_kind_reads_as_it_is_built_and_prints_as_it_is_typed() {
    let walled = Board::builder(3, 3).pair('A', at(0, 0), at(0, 1)).pair('B', at(2, 0), at(2, 1));
    let walled = walled.wall(at(1, 0), at(2, 0)).wall(at(1, 0), at(1, 1));
    assert_eq!(board(WALLED), walled.warp_row(1).warp_column(0).build().unwrap());
    let hexes = Board::builder(3, 2).shape(Shape::Hex { odd_columns_higher: true });
    assert_eq!(board(HEXES), hexes.pair('A', at(1, 0), at(2, 1)).build().unwrap());
    assert_eq!(board(BRIDGE).cell(at(1, 1)), Cell::Bridge);
    for text in [WALLED, BRIDGE, HEXES, &format!("{HEXES}\nwall 0,0 0,1"), "# A|. A\n. . . ."] {
        assert_eq!(board(text).to_string(), text);
        let pasted =
            format!("\u{feff}Level 1\r\n# my own\r\n\t{}\r\n", text.replace('\n', " \r\n\t"));
        assert_eq!(board(&pasted), board(text), "{pasted}");
    }
}

#[test]
fn boards_of_any_mixture_survive_printing() {
    let mut state = 1_u64;
    let mut below = |bound: i64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as i64 % bound
    };
    for _ in 0..5000 {
        let (width, height) = (2 + below(3), 1 + below(4));
        let [a, b, c, d] = [(); 4].map(|()| at(below(width), below(height)));
        let mut builder = Board::builder(width as usize, height as usize).pair('A', a, b);
        for _ in 0..below(5) {
            builder = match below(8) {
                0 => builder.shape(Shape::Hex { odd_columns_higher: below(2) == 0 }),
                1 => builder.bridge(c),
                2 => builder.hole(d),
                3 => builder.warp_row(c.y),
                4 => builder.warp_column(d.x),
                5 => builder.wall(c, c + Direction::East),
                6 => builder.wall(d, d + Direction::South),
                _ => builder.numberlink(),
            };
        }
        if let Ok(built) = builder.build() {
            assert_eq!(built.to_string().parse(), Ok(built.clone()), "{built}");
        }
    }
}

#[test]
fn marks_that_cannot_be_walls_warps_or_bridges_stay_colours() {
    for text in ["A|.\nA.|", "A . A ~\nB ~ B .", "-.-\nA.A", "+.+", "A,.A\n.,.."] {
        assert!(is_plain(&board(text)), "{text}");
    }
    let pack = flow::read_pack("A++A", "Bridges,wrap".parse().unwrap()).unwrap();
    let board = pack[0].board.as_ref().unwrap();
    assert_eq!((board.cell(at(1, 0)), board.warps().count()), (Cell::Bridge, 1));
}

#[test]
fn rules_and_walls_belong_to_one_board_of_a_pack() {
    let pack = flow::read_pack(
        "rules: numberlink\nA.A\nwall 0,0 1,0\nB.B\nrules: what\nC.C",
        flow::Rules::default(),
    )
    .unwrap();
    let lines: Vec<_> = pack.iter().map(|entry| entry.lines.clone()).collect();
    assert_eq!(lines, [1..=3, 4..=4, 5..=6]);
    assert!(is_plain(pack[1].board.as_ref().unwrap()) && pack[2].board.is_err());
}

#[test]
fn errors_are_located() {
    for (text, expected) in [
        ("rules: hex, torus\nA.A", "line 1, column 13: unknown rule"),
        ("A . A\n -\n. . .", "line 2, column 2: expected this `-` right under a cell"),
        ("A . A|\n. . .", "line 1, column 6: expected a cell on each side"),
        ("A .|A\n. .\n. . .", "line 2, column 4: this row has 2 cells"),
        ("A A # ~\n. . .", "line 1, column 5: a warp needs a cell at both ends"),
        ("A.A\n...\nwall 0,0 1,0\nwall 0,0 1,1", "line 4, column 1: a wall needs two cells"),
        ("rules: hex\nA . A\n. . .", "line 2, column 3: this hex is out of line"),
        ("rules: hex", "line 1, column 1: found no board"),
    ] {
        let error = text.parse::<Board>().unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[test]
fn solutions_print_so_that_they_verify() {
    let hex_path = vec![at(1, 0), at(0, 0), at(0, 1), at(1, 1), at(2, 0), at(2, 1)];
    let lanes = vec![vec![at(1, 0), at(1, 1), at(1, 2)], vec![at(0, 1), at(1, 1), at(2, 1)]];
    for (text, paths, drawn) in [
        (HEXES, vec![hex_path], "rules: hex\n  A\nA╱  A\n│ A╱│\nA╱  A"),
        (BRIDGE, lanes, "#A#\nB┼B\n#A#"),
        ("A|A . ~", vec![vec![at(0, 0), at(2, 0), at(1, 0)]], "AA─"),
        ("rules: numberlink\nA.A\n...", vec![vec![at(0, 0), at(1, 0), at(2, 0)]], "A─A\n..."),
    ] {
        assert_eq!(Pipes::from_paths(&board(text), paths).unwrap().to_string(), drawn);
        assert_eq!(verdict(&board(text), drawn), "ok", "{text}");
    }
}

#[test]
fn verify_keeps_to_the_steps_of_the_board() {
    for (text, solution, expected) in [
        ("A .|A", "A─A", "runs through a wall"),
        ("A .|A", "AAA", "do not join"),
        ("A|A", "AA", "do not join"),
        ("A|A . ~", "AAA", "ok"),
        ("A|A . ~", "A|A A ~", "ok"),
        (BRIDGE, "#A#\nB+B\n#A#", "ok"),
        (BRIDGE, "#A#\nB─B\n#A#", "a gap"),
        ("rules: bridges\n#A#\nA+B\n#B#", "#A#\nA+B\n#B#", "do not join"),
        ("rules: bridges, numberlink\n#A.\n.+A\n...", "#AA\n.+A\n...", "ok"),
        ("rules: numberlink\nA.A\n...", "AAA\n...", "ok"),
        (HEXES, "  A\nA   A\n  A\nA   A", "ok"),
        (&format!("{HEXES}\nwall 0,0 0,1"), "  A\nA╱  A\n│ A╱│\nA╱  A", "runs through a wall"),
        (HEXES, "  A\nZ╱  A\n│ A╱│\nA╱  A", "another colour"),
    ] {
        let verdict = verdict(&board(text), solution);
        assert!(verdict.contains(expected), "{text}\n{solution}\n{verdict}");
    }
}

#[test]
#[ignore = "needs TWISTY_DATA"]
fn the_shared_boards_of_each_kind_are_read_solved_and_verified() {
    for path in common::data_files("flow/kinds", "txt") {
        for entry in flow::read_pack(&common::read(&path), flow::Rules::default()).unwrap() {
            let read = entry.board.unwrap();
            assert_eq!(board(&read.to_string()), read, "{path:?}");
            let solution = read.solve(Method::Auto, &Limits::default()).unwrap();
            assert_eq!(verdict(&read, &solution.to_string()), "ok", "{path:?}\n{read}");
        }
    }
}

#[test]
fn a_plus_is_no_colour_beside_bridges_as_it_would_print_like_one() {
    let board = Board::builder(3, 3).pair('+', Point::new(0, 1), Point::new(2, 1));
    assert!(board.clone().build().is_ok());
    let error = board.bridge(Point::new(1, 1)).build().unwrap_err();
    assert!(error.to_string().contains("'+' cannot be the mark of a dot"), "{error}");
}
