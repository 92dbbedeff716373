//! Flow Free against brute force, published counts and the rules.

use std::collections::HashSet;
use std::num::NonZeroU64;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use twisty_grids::flow::{
    self, Board, Cell, GaveUp, GenerateError, Generator, Limits, Method, Pipes, Proof, SolveError,
    Strategy as Greedy, Stuck, VerifyError,
};
use twisty_grids::utils::{Direction, Point};

use crate::common;

/// One path for each pair.
type Solution = Vec<Vec<Point>>;

fn board(rows: &str) -> Board {
    rows.replace(' ', "\n").parse().unwrap()
}

fn open_corners(side: usize) -> Board {
    let mut cells = vec!['.'; side * side];
    (cells[0], cells[side * side - 1]) = ('A', 'A');
    board(&cells.chunks(side).map(String::from_iter).join(" "))
}

fn cells(board: &Board) -> Vec<Point> {
    let all = iproduct!(0..board.height() as i64, 0..board.width() as i64);
    all.map(|(y, x)| Point::new(x, y)).filter(|&cell| board.cell(cell) != Cell::Hole).collect()
}

/// Every solution, found by trying every path for every pair.
pub fn brute_force(board: &Board) -> Vec<Solution> {
    fn extend(board: &Board, paths: &mut Solution, found: &mut Vec<Solution>) {
        let pair = paths.len() - 1;
        let (head, end) = (*paths[pair].last().unwrap(), board.pairs()[pair].dots()[1]);
        if head != end {
            for next in Direction::STRAIGHT.map(|step| head + step) {
                if next == end
                    || board.cell(next) == Cell::Empty && !paths.iter().flatten().contains(&next)
                {
                    paths[pair].push(next);
                    extend(board, paths, found);
                    paths[pair].pop();
                }
            }
        } else if let Some(next) = board.pairs().get(pair + 1) {
            paths.push(vec![next.dots()[0]]);
            extend(board, paths, found);
            paths.pop();
        } else if paths.iter().flatten().count() == cells(board).len() {
            found.push(paths.clone());
        }
    }
    let mut found = Vec::new();
    extend(board, &mut vec![vec![board.pairs()[0].dots()[0]]], &mut found);
    found
}

fn paths(pipes: &Pipes) -> Solution {
    pipes.paths().map(|(_, path)| path).collect()
}

fn verify(board: &Board, drawing: &str) -> Result<(), VerifyError> {
    board.verify(&flow::read_attempts(drawing).unwrap()[0], &Limits::default())
}

fn count(board: &Board, limit: u64) -> String {
    board.count(NonZeroU64::new(limit), &Limits::default()).unwrap().to_string()
}

/// A solution as a grid of characters: pipes, or each path's letter.
fn draw(board: &Board, solution: &Solution, pipes: bool) -> Vec<Vec<char>> {
    let mut rows = vec![vec!['#'; board.width()]; board.height()];
    for (path, pair) in solution.iter().zip(board.pairs()) {
        for cell in path {
            rows[cell.y as usize][cell.x as usize] = pair.mark();
        }
        for (&a, &cell, &b) in path.iter().tuple_windows().filter(|_| pipes) {
            let Point { x, y } = a + b - cell * 2;
            rows[cell.y as usize][cell.x as usize] = match (x, y) {
                (0, 0) if a.y == b.y => '─',
                (0, 0) => '│',
                (1, 1) => '┌',
                (-1, 1) => '┐',
                (1, -1) => '└',
                _ => '┘',
            };
        }
    }
    rows
}

fn text(rows: &[Vec<char>]) -> String {
    rows.iter().map(String::from_iter).join("\n")
}

/// Small boards, some with holes. Scattered dots seldom have a solution, so half of the boards
/// have their dots at the ends of random walks and holes wherever no walk went.
fn boards() -> impl Strategy<Value = Board> {
    let shape = (1..=5_i64, 1..=5_i64, 1..=4_usize, 0..3_usize, any::<bool>());
    shape.prop_filter("room for a pair", |&(width, height, ..)| width * height > 1).prop_perturb(
        |(width, height, pairs, holes, walked), mut rng| {
            let mut free =
                iproduct!(0..width, 0..height).map(|(x, y)| Point::new(x, y)).collect_vec();
            free.sort_by_cached_key(|_| rng.next_u32());
            let mut rows = vec![vec!['.'; width as usize]; height as usize];
            let mut put = |cell: Point, mark| rows[cell.y as usize][cell.x as usize] = mark;
            for mark in ('A'..).take(pairs) {
                let Some(start) = free.pop() else { break };
                let mut end = start;
                for _ in 0..if walked { 2 + rng.next_u32() % 12 } else { 1 } {
                    let next = free.iter().position(|cell| !walked || cell.manhattan(end) == 1);
                    end = next.map_or(end, |next| free.remove(next));
                }
                for dot in [start, end] {
                    put(dot, if start == end { '#' } else { mark });
                }
            }
            free.into_iter()
                .take(if walked && holes > 0 { 25 } else { holes })
                .for_each(|cell| put(cell, '#'));
            text(&rows).parse().unwrap()
        },
    )
}

proptest! {
    #![proptest_config(common::seeded(1500))]

    #[test]
    fn solving_and_counting_agree_with_brute_force(board in boards(), limit in 1..5_usize) {
        let all = brute_force(&board);
        for &method in Method::NAMED.iter().chain([&Method::Auto]) {
            match board.solve(method, &Limits::default()) {
                Ok(pipes) => {
                    prop_assert!(all.contains(&paths(&pipes)), "{method}");
                    prop_assert_eq!(pipes.to_string(), text(&draw(&board, &paths(&pipes), true)));
                }
                Err(error) => prop_assert!(all.is_empty() && matches!(error, SolveError::Unsolvable(_))),
            }
        }
        prop_assert_eq!(count(&board, 0), all.len().to_string());
        // With no memory for counting, the solutions must be listed.
        for limits in [Limits::default(), Limits::default().with_memory_mib(0)] {
            let capped = board.count(NonZeroU64::new(limit as u64), &limits).unwrap();
            prop_assert_eq!(capped.to_u64(), Some(all.len().min(limit) as u64));
            prop_assert_eq!(capped.reached_limit(), all.len() >= limit);
        }
    }

    #[test]
    fn listed_solutions_are_distinct_and_as_many_as_wanted(board in boards(), wanted in 0..6_usize) {
        let all = brute_force(&board);
        let listed = board.solutions(wanted, &Limits::default()).unwrap().iter().map(paths).collect_vec();
        prop_assert_eq!(listed.len(), wanted.min(all.len()));
        prop_assert!(listed.iter().all_unique() && listed.iter().all(|it| all.contains(it)));
    }

    #[test]
    fn verify_accepts_exactly_the_solutions(board in boards(), pipes: bool, edits: [(u8, u8); 2]) {
        let solutions = brute_force(&board);
        let drawings = solutions.iter().map(|it| draw(&board, it, pipes)).collect_vec();
        let alphabet = if pipes { "─│┌┐└┘" } else { "ABCD" }.chars().collect_vec();
        let cells = cells(&board);
        for mut drawing in drawings.iter().take(8).cloned() {
            prop_assert_eq!(verify(&board, &text(&drawing)), Ok(()));
            for (at, with) in edits {
                let cell = cells[usize::from(at) % cells.len()];
                drawing[cell.y as usize][cell.x as usize] = alphabet[usize::from(with) % alphabet.len()];
                prop_assert_eq!(verify(&board, &text(&drawing)).is_ok(), drawings.contains(&drawing));
            }
        }
    }

    #[test]
    fn a_greedy_strategy_succeeds_only_with_a_solution(board in boards()) {
        for strategy in [Greedy::EasyFirst, Greedy::OutsideIn, Greedy::Order(vec![board.pairs().last().unwrap().mark()])] {
            let (pipes, stuck) = board.lay_greedily(&strategy).unwrap();
            prop_assert_eq!(stuck.is_none(), verify(&board, &pipes.to_string()).is_ok());
        }
    }
}

#[test]
fn generated_boards_have_one_solution_by_brute_force() {
    for (width, height, seed) in iproduct!(4..=6, 4..=5, 0..5) {
        let board = Generator::new(width, height).generate(seed).unwrap();
        assert_eq!(brute_force(&board).len(), 1, "\n{board}");
    }
}

#[test]
fn generated_boards_feel_like_the_games() {
    for side in 4..=14 {
        let board = Generator::new(side, side).generate(1).unwrap();
        assert!(2 * board.pairs().len() <= 3 * side);
        assert!(board.pairs().iter().all(|pair| pair.dots()[0].manhattan(pair.dots()[1]) > 1));
        assert_eq!(count(&board, 0), "1");
        assert_eq!(board.to_string().parse(), Ok(board));
    }
}

#[test]
fn the_seed_decides_the_board() {
    let make = |seed| Generator::new(8, 6).colors(7).generate(seed).unwrap();
    assert_eq!((make(3), make(3).pairs().len()), (make(3), 7));
    assert_eq!((0..5).map(|seed| make(seed).to_string()).collect::<HashSet<_>>().len(), 5);
    assert_eq!(Generator::new(4, 4).colors(6).generate(0), Err(GenerateError::Colors(5)));
    assert_eq!(Generator::new(0, 4).generate(0), Err(GenerateError::Size));
}

/// OEIS A001184.
#[test]
fn corner_to_corner_counts_are_the_published_ones() {
    for (side, expected) in [(3, "2"), (5, "104"), (7, "111712"), (9, "2688307514")] {
        assert_eq!(count(&open_corners(side), 0), expected);
    }
}

/// A 3×3 room has two ways from corner to corner, so a chain of `n` rooms has `2^n`.
#[test]
fn counts_pass_128_bits() {
    let mut rows = vec![vec!['#'; 100]; 27];
    for (room, mark) in (0..140).zip('\u{100}'..) {
        let (x, y) = (room % 25 * 4, room / 25 * 4);
        iproduct!(0..3, 0..3).for_each(|(dx, dy)| rows[y + dy][x + dx] = '.');
        (rows[y][x], rows[y + 2][x + 2]) = (mark, mark);
    }
    assert_eq!(count(&board(&text(&rows)), 0), "1393796574908163946345982392040522594123776");
}

#[test]
fn a_count_that_cannot_finish_says_why() {
    let limited = |limits: Limits| open_corners(31).count(None, &limits);
    assert_eq!(limited(Limits::default().with_memory_mib(2)), Err(GaveUp::TooLarge(2)));
    assert_eq!(limited(Limits::default().with_timeout(Duration::ZERO)), Err(GaveUp::Timeout));
    assert_eq!(count(&open_corners(31), 2), "2");
}

/// OEIS A001184 gives 104 paths between opposite corners that fill 5×5 cells.
#[test]
fn asking_for_more_solutions_than_there_are_lists_them_all() {
    let listed = open_corners(5).solutions(usize::MAX, &Limits::default()).unwrap();
    assert_eq!((listed.len(), listed.iter().map(paths).unique().count()), (104, 104));
    let no_time = Limits::default().with_timeout(Duration::ZERO);
    assert_eq!(open_corners(9).solutions(2, &no_time), Err(GaveUp::Timeout));
}

#[test]
fn running_out_of_time_is_not_a_refutation() {
    for &method in Method::NAMED.iter().chain([&Method::Auto]) {
        let outcome =
            open_corners(9).solve(method, &Limits::default().with_timeout(Duration::ZERO));
        assert_eq!(outcome, Err(SolveError::GaveUp(GaveUp::Timeout)));
    }
}

#[test]
fn large_loose_boards_are_solved() {
    let mut rows = vec![vec!['.'; 50]; 50];
    for (band, mark) in (0..10).zip('A'..) {
        (rows[5 * band][0], rows[5 * band + 4][49]) = (mark, mark);
    }
    for board in [board(&text(&rows)), open_corners(63)] {
        let pipes = board.solve(Method::Auto, &Limits::default()).unwrap();
        assert_eq!(verify(&board, &pipes.to_string()), Ok(()));
    }
}

#[test]
fn simple_proofs_are_given() {
    let proof = |rows| match board(rows).solve(Method::Auto, &Limits::default()) {
        Err(SolveError::Unsolvable(proof)) => proof,
        other => panic!("{other:?}"),
    };
    assert_eq!(proof("A... .... .... ...A"), Proof::Parity);
    assert_eq!(proof("A...B ..... ..... B...A"), Proof::Crossing('A', 'B'));
    assert_eq!(proof("AB.. B... ...A"), Proof::WalledIn('A', Point::new(0, 0)));
    assert_eq!(proof("#.# A#A"), Proof::WalledIn('A', Point::new(2, 1)));
    assert_eq!(proof("A..A."), Proof::DeadEnd(Point::new(4, 0)));
    assert_eq!(proof("..AA ..BB CDEE CDFF"), Proof::DeadEnd(Point::new(0, 0)));
    // A path that enters the room cannot come back along the corridor.
    assert_eq!(proof("A.A #.# #.# ..# ..#"), Proof::Exhausted);
    // A path can cross each bridge, but by only one of its lanes.
    assert_eq!(proof("A.# B+. B.A").to_string(), "the cell at 1,1 cannot be filled");
    assert_eq!(proof("A+A B.B").to_string(), "the cell at 1,0 cannot be filled");
}

#[test]
fn verify_names_the_rule_and_the_cell() {
    let fault = |rows, drawing: &str| {
        verify(&board(rows), &drawing.replace(' ', "\n")).unwrap_err().to_string()
    };
    let starts = |fault: String, start: &str| assert!(fault.starts_with(start), "{fault}");
    starts(fault("A... B.B. A...", "A──┐ B─B. A──┘"), "at 3,1: a gap");
    starts(fault("A... B.B. A...", "A──┐ B┼B│ A──┘"), "at 1,1: a crossing");
    starts(fault("A... B.B. A...", "─A─┐ B─B│ A──┘"), "at 0,0: a moved dot");
    starts(fault("A.B B.A", "A─B B─A"), "at 2,0: a crossing");
    starts(fault("A..A .... ....", "A──A ┌──┐ └──┘"), "at 0,1: a detached loop");
    starts(fault("A.A B.B ... ...", "AAA BBB AAA AAA"), "at 0,2: a detached loop");
    starts(fault("A.A", "A──A"), "at 3,0: the solution is 4×1");
    assert_eq!(verify(&board("A... B.B. A..."), "Aaaa\nBbBa\nAaaa"), Ok(()));
}

#[test]
fn any_mark_that_a_board_takes_can_be_verified() {
    let board = board("_._ -.- [.[");
    assert_eq!(verify(&board, "_─_\n-─-\n[─["), Ok(()));
    assert_eq!(verify(&board, "___\n---\n[[["), Ok(()));
}

#[test]
fn strategies_follow_their_order() {
    let lay = |name: &str| {
        let (pipes, stuck) = board(".A. B.B .A.").lay_greedily(&name.parse().unwrap()).unwrap();
        (pipes.to_string(), stuck)
    };
    assert_eq!(lay("easy-first"), (".A.\nB│B\n.A.".into(), Some(Stuck::NoRoute('B'))));
    assert_eq!(lay("order:B"), (".A.\nB─B\n.A.".into(), Some(Stuck::NoRoute('A'))));
    let first_laid = |name: &str| {
        let (pipes, _) =
            board("B.A.. ..... .CC.B ..... ..A..").lay_greedily(&name.parse().unwrap()).unwrap();
        pipes.paths().map(|(mark, _)| mark).collect::<String>()
    };
    // B and A cross, so only the earlier of the two is laid. C is the shortest and the innermost.
    assert_eq!((first_laid("easy-first"), first_laid("outside-in")), ("BC".into(), "B".into()));
    let unknown = board("A.A").lay_greedily(&Greedy::Order(vec!['a'])).unwrap_err();
    assert_eq!(unknown.to_string(), "the board has no colour 'a'; expected one of: A");
}

fn shared_boards(pack: &str) -> Vec<(Board, String)> {
    let boards = flow::read_pack(
        &common::read(common::data(&format!("flow/{pack}.txt"))),
        flow::Rules::default(),
    )
    .unwrap();
    let table = common::read(common::data(&format!("flow/{pack}.tsv")));
    let counts = table.lines().skip(1).map(|row| row.rsplit('\t').next().unwrap().to_owned());
    boards.into_iter().map(|entry| entry.board.unwrap()).zip_eq(counts).collect()
}

#[test]
#[ignore = "needs TWISTY_DATA"]
fn every_shared_board_is_solved_or_refuted() {
    for (board, solutions) in
        ["edge", "mzucker", "janko", "large", "winding"].into_iter().flat_map(shared_boards)
    {
        match board.solve(Method::Auto, &Limits::default()) {
            Ok(pipes) => assert_eq!(verify(&board, &pipes.to_string()), Ok(())),
            Err(error) => assert!(solutions == "0" && matches!(error, SolveError::Unsolvable(_))),
        }
    }
}

#[test]
#[ignore = "needs TWISTY_DATA"]
fn every_shared_count_matches() {
    for (board, solutions) in ["edge", "mzucker", "janko"].into_iter().flat_map(shared_boards) {
        if solutions != "1+" {
            assert_eq!(count(&board, 0), solutions, "\n{board}");
        }
    }
}
