//! Levels in play, as text.

use itertools::Itertools;
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use twisty_grids::flow::{
    Board, Cell, Hint, Limits, Position, Rules, Shape, SolveError, Step, read_positions,
};
use twisty_grids::utils::Direction::{East, North, NorthEast, NorthWest, South, West};
use twisty_grids::utils::{Direction, Grid, Point};

use crate::{common, graphs};

fn case(name: &str) -> String {
    common::case(&format!("played/{name}"))
}

fn read(text: &str) -> Result<Position, String> {
    let (entry, position) = read_positions(text, Rules::default()).unwrap().remove(0);
    let board = entry.board.map_err(|error| error.to_string())?;
    Ok(position.unwrap_or_else(|| Position::new(board)))
}

fn hint(text: &str) -> Hint {
    read(text).unwrap().hint(None, &Limits::default()).unwrap()
}

/// The sides of a cell that the steps use.
fn sides(steps: &[Step], cell: Point) -> Vec<Direction> {
    let ends = steps.iter().flat_map(|it| [(it.from, it.side), (it.to, it.side.opposite())]);
    ends.filter(|&(at, _)| at == cell).map(|(_, side)| side).collect()
}

/// What the manual says to type in a square that is written as `blank` before any step.
fn square(board: &Board, steps: &[Step], cell: Point, blank: char) -> char {
    let used = [West, North, East, South].map(|side| sides(steps, cell).contains(&side));
    let [west, north, east, south] = used.map(usize::from);
    let (glyphs, index) = match board.cell(cell) {
        Cell::Bridge => ("+╪╫┼", (west | east) + 2 * (north | south)),
        Cell::Empty => ("?╴╵┘╶─└?╷┐│?┌", west + 2 * north + 4 * east + 8 * south),
        _ => return blank,
    };
    if index == 0 { blank } else { glyphs.chars().nth(index).unwrap() }
}

fn squares(board: &Board, text: &str, steps: &[Step]) -> String {
    let mut cells = Grid::filled(board.width(), board.height(), ()).points();
    let type_in = |mark: char| {
        if " ,|-~".contains(mark) {
            mark
        } else {
            square(board, steps, cells.next().unwrap(), mark)
        }
    };
    let (mut type_in, is_setting) = (type_in, |line: &str| line.starts_with(['r', 'w']));
    let row = |line: &str| {
        if is_setting(line) { line.into() } else { line.chars().map(&mut type_in).join("") }
    };
    text.lines().map(row).join("\n")
}

fn hexes(board: &Board, odd_columns_higher: bool, steps: &[Step]) -> String {
    let mut sheet = Grid::filled(2 * board.width(), 2 * board.height(), ' ');
    for cell in Grid::filled(board.width(), board.height(), ()).points() {
        let place = cell * 2 + Point::new(0, i64::from((cell.x % 2 == 1) != odd_columns_higher));
        let owner = steps.iter().find(|it| it.from == cell).and_then(|it| it.pair);
        sheet[place] = match board.cell(cell) {
            Cell::Dot(pair) => board.pairs()[usize::from(pair)].mark(),
            Cell::Hole => '#',
            _ => owner.unwrap_or('.'),
        };
        for (side, beside, joint) in
            [(North, North, '│'), (NorthEast, East, '╱'), (NorthWest, West, '╲')]
        {
            if sides(steps, cell).contains(&side) {
                sheet[place + beside] = joint;
            }
        }
    }
    let (printed, rows) = (board.to_string(), sheet.to_string());
    let settings = |name| printed.lines().filter(move |line| line.starts_with(name));
    let rows = rows.lines().filter(|row| !row.trim().is_empty());
    settings("rules").chain(rows).chain(settings("wall")).join("\n")
}

/// Types each hinted step into `text`, until the level is complete.
fn play(text: &str, pair: Option<char>) -> Result<(), SolveError> {
    let (board, mut steps) = (text.parse::<Board>().unwrap(), Vec::new());
    loop {
        let typed = match board.shape() {
            Shape::Square => squares(&board, text, &steps),
            Shape::Hex { odd_columns_higher } => hexes(&board, odd_columns_higher, &steps),
        };
        let position = read(&typed).unwrap_or_else(|error| panic!("{typed}\n{error}"));
        assert_eq!(position.board(), &board, "{typed}");
        match position.hint(pair, &Limits::default())? {
            Hint::Step { step, .. } if !steps.contains(&step) => steps.push(step),
            Hint::Complete => return Ok(()),
            other => panic!("{typed}\n{other}"),
        }
    }
}

proptest! {
    #![proptest_config(common::seeded(3000))]

    #[test]
    fn typing_each_hint_completes_every_kind_of_board(
        level in graphs::levels(),
        pair in prop::option::of(Just('A')),
    ) {
        let is_completed = play(&level.board().to_string(), pair).is_ok();
        prop_assert_eq!(is_completed, !level.solutions().is_empty());
    }
}

#[test]
fn typing_each_hint_completes_a_level_in_any_layout() {
    for text in [
        &case("bridge.txt"),
        "A___\nB_B_\nA___",
        "1 0 0 0\n2 0 2 0\n1 0 0 0",
        "rules: hex\nA\n.\nA",
        "rules: bridges\n#AC#\nB++B\n#AC#",
    ] {
        assert_eq!(play(text, None), Ok(()), "{text}");
    }
}

#[test]
fn each_case_has_its_hint() {
    let text = case("underscores.txt");
    assert!(matches!(hint(&text), Hint::Step { .. }));
    assert_eq!(hint(&text), hint(&text.replace('_', ".")));
    assert!(matches!(hint(&case("hint-slow.txt")), Hint::Mistake { .. }));
    let refusal = read(&case("bridge-step-typed.txt")).unwrap_err();
    assert!(refusal.contains("`╪` or `╫`"), "{refusal}");
}

#[test]
fn every_kind_of_level_is_read_in_play() {
    for (played, board, steps) in [
        ("A─.\n..│\n..A", "A..\n...\n..A", 4),
        ("A ╮ .\n. . .\n. . A", "A..\n...\n..A", 2),
        ("A╴.A", "A..A", 1),
        ("#A#\nB╫B\n#A#", "#A#\nB+B\n#A#", 2),
        ("A,─,,A\n,,,", "A..A\n....", 2),
        (r#"[["A", "─", null, "A"]]"#, "A..A", 2),
        ("A|A ─ ~", "A|A . ~", 2),
        ("rules: wrap\nAA─\nwall 0,0 1,0", "A|A . ~", 2),
        ("#AC#\nB┼┼B\n#AC#", "rules: bridges\n#AC#\nB++B\n#AC#", 7),
        ("##A#\nB─+B\n##A#", "##A#\nB.+B\n##A#", 2),
        ("rules: hex\n  A\nA╱  .\n│ .\n.   A", "rules: hex\n  A\n.   .\n  .\n.   A", 2),
    ] {
        let position = read(played).unwrap();
        assert_eq!((position.board(), position.steps().len()), (&board.parse().unwrap(), steps));
    }
}

#[test]
fn a_pipe_that_the_board_has_no_room_for_is_a_located_error() {
    for (played, place, cause) in [
        ("# a ─ comment\nA─┐\n..─\n..A", "line 3, column 3", "off the board"),
        ("A━A", "line 1, column 2", "pipes are typed as"),
        ("A ─|A", "line 1, column 3", "through a wall"),
        ("┌───┐\n│A.A│\n└───┘", "line 1, column 1", "frame"),
    ] {
        let error = read(played).unwrap_err();
        assert!(error.contains(place) && error.contains(cause), "{error}");
    }
}
