//! Hints against brute force, and the reasons that they give.

use std::collections::{BTreeSet, HashSet};

use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{TestRng, TestRunner};
use twisty_grids::flow::{
    Board, Generator, Hint, Limits, Pair, Position, Rules, Shape, SolveError, Step, read_positions,
};
use twisty_grids::utils::{Direction, Point};

use crate::{common, flow, graphs};

/// Steps without a direction: the lesser cell comes first.
type Edges = BTreeSet<[Point; 2]>;

fn edge(one: Point, other: Point) -> [Point; 2] {
    [one.min(other), one.max(other)]
}

fn edges(paths: &[Vec<Point>]) -> Edges {
    paths.iter().flat_map(|path| path.windows(2).map(|it| edge(it[0], it[1]))).collect()
}

fn all_steps(board: &Board) -> Vec<(Point, Direction, Point)> {
    let cells = iproduct!(0..board.width() as i64, 0..board.height() as i64);
    let sides = iproduct!(cells.map(|(x, y)| Point::new(x, y)), Direction::ALL);
    sides.filter_map(|(from, side)| Some((from, side, board.step(from, side)?))).collect()
}

fn position(board: &Board, drawn: &Edges) -> Position {
    let mut position = Position::new(board.clone());
    for (from, side, to) in all_steps(board) {
        if drawn.contains(&[from, to]) {
            position.draw(from, side).unwrap();
        }
    }
    position
}

/// The start of each pipe or scattered steps, from one solution or from two, and sometimes a step
/// at random.
fn drawing(board: &Board, solutions: &[Vec<Vec<Point>>], rng: &mut TestRng) -> Edges {
    let mut below = |bound: usize| rng.next_u32() as usize % bound.max(1);
    let mut drawn = Edges::new();
    for _ in 0..=below(2) {
        let Some(paths) = solutions.get(below(solutions.len())) else { break };
        if below(3) == 0 {
            drawn.extend(edges(paths).into_iter().filter(|_| below(4) == 0));
        } else {
            let starts = paths.iter().map(|path| path[..below(path.len() + 1)].to_vec());
            drawn.extend(edges(&starts.collect_vec()));
        }
    }
    let steps = all_steps(board);
    let stray = steps.get(below(3 * steps.len()));
    drawn.extend(stray.map(|&(from, _, to)| edge(from, to)));
    drawn
}

/// Checks the hint on a random drawing, and names the kind of case that it was.
fn check(board: &Board, solutions: &[Vec<Vec<Point>>], rng: &mut TestRng) -> &'static str {
    let drawn = drawing(board, solutions, rng);
    let asked = board.pairs().get(rng.next_u32() as usize % 8).map(Pair::mark);
    let hint = position(board, &drawn).hint(asked, &Limits::default());
    let context = format!("{hint:?} for {drawn:?} on\n{board}");
    let all = solutions.iter().map(|paths| edges(paths)).collect_vec();
    let fitting = (0..all.len()).filter(|&index| drawn.is_subset(&all[index])).collect_vec();
    match hint {
        Err(error) => {
            assert!(all.is_empty() && matches!(error, SolveError::Unsolvable(_)), "{context}");
            "unsolvable"
        }
        Ok(Hint::Complete) => {
            let is_pair = |step: &[Point; 2]| board.pairs().iter().any(|pair| pair.dots() == *step);
            assert!(fitting.iter().any(|&it| all[it].difference(&drawn).all(is_pair)), "{context}");
            "complete"
        }
        Ok(Hint::Step { step: Step { pair, from, to, side }, is_forced, reason }) => {
            assert!(!drawn.contains(&edge(from, to)), "{context}");
            assert_eq!(board.step(from, side), Some(to), "{context}");
            // The step is the first undrawn one from an end of its pair's path.
            let extends = |&&index: &&usize| {
                let path = &solutions[index][board.pair_index(pair.unwrap()).unwrap()];
                [path.clone(), path.iter().rev().copied().collect()].iter().any(|path| {
                    path.windows(2).find(|it| !drawn.contains(&edge(it[0], it[1])))
                        == Some(&[from, to])
                })
            };
            let having = fitting.iter().filter(extends).count();
            assert!(having > 0, "{context}");
            assert_eq!(
                [is_forced, !reason.contains("choice")],
                [having == fitting.len(); 2],
                "{context}"
            );
            if let Some(asked) = asked.filter(|_| pair != asked) {
                let counts_as_joined = |&index: &usize| {
                    let path = &solutions[index][board.pair_index(asked).unwrap()];
                    path.len() == 2 && board.shape() == Shape::Square
                        || edges(std::slice::from_ref(path)).is_subset(&drawn)
                };
                assert!(fitting.iter().any(counts_as_joined), "{context}");
            }
            match reason {
                _ if !is_forced => "choice",
                reason if reason.contains("search") => "forced by search",
                reason if reason.contains("would") => "forced by looking ahead",
                _ => "forced",
            }
        }
        Ok(Hint::Mistake { step: Step { from, to, .. }, .. }) => {
            let named = edge(from, to);
            assert!(fitting.is_empty() && drawn.contains(&named), "{context}");
            let is_never_right = |step| all.iter().all(|solution| !solution.contains(step));
            if drawn.iter().any(is_never_right) {
                assert!(is_never_right(&named), "{context}");
                return "wrong step";
            }
            // Some solution has drawn steps that no solution has together with the named one.
            let excludes_it = |solution: &Edges| {
                let kept: Edges = drawn.intersection(solution).copied().chain([named]).collect();
                !all.iter().any(|other| kept.is_subset(other))
            };
            assert!(all.iter().any(excludes_it), "{context}");
            "conflict"
        }
    }
}

#[test]
fn hints_on_every_kind_of_board_agree_with_brute_force() {
    let mut runner = TestRunner::new(common::seeded(1));
    let mut cases = HashSet::new();
    for _ in 0..2500 {
        let level = graphs::levels().new_tree(&mut runner).unwrap().current();
        let (board, solutions) = (level.board(), level.solutions());
        for _ in 0..if solutions.is_empty() { 1 } else { 4 } {
            cases.insert(check(&board, &solutions, runner.rng()));
        }
    }
    for case in ["unsolvable", "complete", "forced", "choice", "wrong step", "conflict"] {
        assert!(cases.contains(case), "no case was {case}");
    }
}

/// Generated levels have one solution. Without a pair, most have several or none.
#[test]
fn hints_on_larger_levels_agree_with_brute_force() {
    let mut runner = TestRunner::new(common::seeded(1));
    let mut cases = HashSet::new();
    for (seed, dropped) in iproduct!(0..20, 0..2) {
        let level = Generator::new(6, 5).colors(4).generate(seed).unwrap();
        let pairs = level.pairs().iter().skip(dropped).map(|it| (it.mark(), it.dots()));
        let builder = pairs.fold(Board::builder(6, 5), |it, (mark, [a, b])| it.pair(mark, a, b));
        let board = builder.build().unwrap();
        let solutions = flow::brute_force(&board);
        cases.extend((0..50).map(|_| check(&board, &solutions, runner.rng())));
    }
    for case in ["forced by looking ahead", "forced by search", "choice", "conflict"] {
        assert!(cases.contains(case), "no case was {case}");
    }
}

#[test]
fn following_the_hints_solves_a_level() {
    for side in [7, 12] {
        let mut position = Position::new(Generator::new(side, side).generate(1).unwrap());
        let steps = side * side - position.board().pairs().len();
        for _ in 0..steps {
            match position.hint(None, &Limits::default()).unwrap() {
                Hint::Step { step, is_forced: true, .. } => {
                    position.draw(step.from, step.side).unwrap();
                }
                other => panic!("{other}"),
            }
        }
        assert_eq!(position.hint(None, &Limits::default()), Ok(Hint::Complete));
    }
}

fn hint(text: &str, pair: char) -> String {
    let (entry, position) = read_positions(text, Rules::default()).unwrap().remove(0);
    let position = position.unwrap_or_else(|| Position::new(entry.board.unwrap()));
    position.hint(Some(pair), &Limits::default()).unwrap().to_string()
}

#[test]
fn reasons_name_what_a_player_can_see() {
    let ends_with = |hint: String, end: &str| assert!(hint.ends_with(end), "{hint}");
    ends_with(hint("R──.\nG─G.\nR──.", 'R'), "it has no other way to go");
    ends_with(hint(".A\n..\nA.", 'A'), "that corner has only two ways out, and must be filled");
    ends_with(hint("A..\n...\n..A", 'A'), "only one choice, as the board has several solutions");
    ends_with(hint("R┐..\nG│G.\nR┘..", 'G'), "the pipes as drawn cut G off from its partner");
    // Both pipes point at 1,1, and only R's step into it is wrong.
    let both = hint("R┐...\nG.─G.\nR....", 'G');
    assert!(both.starts_with("take back R's step from 1,0 to 1,1"), "{both}");
}

/// A's first step alone takes a long search to decide, so the steps after it are fitted first.
#[test]
fn a_step_that_is_hard_to_decide_is_named_only_for_a_real_conflict() {
    let text = "\
....┌┐........
.┌─┐A│........
...│┌┘.....D..
...└┘.........
.....BC.......
..............
F.............
..E...A.......
..............
.............F
E.....C.......
..............
.B............
...D..........";
    let wandered = read_positions(text, Rules::default()).unwrap().remove(0).1.unwrap();
    let hint = wandered.hint(None, &Limits::default()).unwrap();
    let Hint::Mistake { step, .. } = hint else { panic!("{hint}") };
    // These four steps fill two of the three cells beside 3,0.
    let walling = [[(4, 1), (4, 0)], [(4, 0), (5, 0)], [(3, 2), (3, 1)], [(3, 1), (2, 1)]];
    let mut others =
        Edges::from(walling.map(|[(x, y), (u, v)]| edge(Point::new(x, y), Point::new(u, v))));
    assert!(others.remove(&edge(step.from, step.to)), "{hint}");
    let rest = position(wandered.board(), &others).hint(None, &Limits::default());
    assert!(matches!(rest, Ok(Hint::Step { .. })), "{rest:?}");
}
