//! Every kind of board, and every mixture, against a brute force with its own idea of the rules.

use std::num::NonZeroU64;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::test_runner::TestRng;
use twisty_grids::flow::{
    Board, GaveUp, Limits, Method, Pipes, Shape, SolveError, Strategy as Greedy,
};
use twisty_grids::utils::Point;

use crate::common;

/// A cell, and whether this is the lane down a bridge.
type Place = (Point, bool);

#[derive(Clone, Debug, Default)]
pub struct Level {
    size: Point,
    /// Which columns of hexes stand higher: those with this remainder.
    hex: Option<i64>,
    holes: Vec<Point>,
    bridges: Vec<Point>,
    walls: Vec<[Point; 2]>,
    /// The two ends of each warp.
    warps: Vec<[Point; 2]>,
    pairs: Vec<[Point; 2]>,
    is_numberlink: bool,
}

impl Level {
    fn cells(&self) -> Vec<Point> {
        let all = iproduct!(0..self.size.y, 0..self.size.x).map(|(y, x)| Point::new(x, y));
        all.filter(|cell| !self.holes.contains(cell)).collect()
    }

    fn places(&self) -> Vec<Place> {
        let lanes = self.bridges.iter().map(|&cell| (cell, true));
        self.cells().into_iter().map(|cell| (cell, false)).chain(lanes).collect()
    }

    fn touch(&self, a: Point, b: Point) -> bool {
        let Some(higher) = self.hex else { return a.manhattan(b) == 1 };
        let line = |cell: Point| 2 * cell.y + i64::from(cell.x % 2 != higher);
        [(0, 2), (1, 1)].contains(&(a.x.abs_diff(b.x), line(a).abs_diff(line(b))))
    }

    fn onward(&self, (from, is_down): Place) -> Vec<Place> {
        let step = |to: Point| {
            let (ends, goes_down) = ([from.min(to), from.max(to)], from.x == to.x);
            let is_open =
                self.touch(from, to) && !self.walls.contains(&ends) || self.warps.contains(&ends);
            let keeps_lane = !self.bridges.contains(&from) || goes_down == is_down;
            (is_open && keeps_lane).then_some((to, goes_down && self.bridges.contains(&to)))
        };
        self.cells().into_iter().filter_map(step).collect()
    }

    pub fn board(&self) -> Board {
        let shape =
            self.hex.map_or(Shape::Square, |higher| Shape::Hex { odd_columns_higher: higher == 1 });
        let mut board = Board::builder(self.size.x as usize, self.size.y as usize).shape(shape);
        board = self.holes.iter().fold(board, |board, &cell| board.hole(cell));
        board = self.bridges.iter().fold(board, |board, &cell| board.bridge(cell));
        board = self.walls.iter().fold(board, |board, &[a, b]| board.wall(a, b));
        for &[a, b] in &self.warps {
            board = if a.y == b.y { board.warp_row(a.y) } else { board.warp_column(a.x) };
        }
        board = self
            .pairs
            .iter()
            .zip('A'..)
            .fold(board, |board, (&[a, b], mark)| board.pair(mark, a, b));
        if self.is_numberlink { board.numberlink() } else { board }.build().unwrap()
    }

    pub fn solutions(&self) -> Vec<Vec<Vec<Point>>> {
        let mut found = Vec::new();
        self.extend(&mut Vec::new(), &mut found);
        found
    }

    /// Tries every way to go on with `paths`, and adds each solution to `found`.
    fn extend(&self, paths: &mut Vec<Vec<Place>>, found: &mut Vec<Vec<Vec<Point>>>) {
        let head = paths.last().and_then(|path| path.last().copied());
        if let Some(head) = head.filter(|head| head.0 != self.pairs[paths.len() - 1][1]) {
            let pair = paths.len() - 1;
            for next in self.onward(head) {
                let is_taken = paths.iter().flatten().contains(&next)
                    || self.pairs.as_flattened().contains(&next.0);
                if !is_taken || next.0 == self.pairs[pair][1] {
                    paths[pair].push(next);
                    self.extend(paths, found);
                    paths[pair].pop();
                }
            }
        } else if let Some(&[start, _]) = self.pairs.get(paths.len()) {
            paths.push(vec![(start, false)]);
            self.extend(paths, found);
            paths.pop();
        } else if self.is_numberlink || paths.iter().flatten().count() == self.places().len() {
            found.push(
                paths.iter().map(|path| path.iter().map(|place| place.0).collect()).collect(),
            );
        }
    }

    /// Half of the levels have their dots at the ends of random walks, which makes many solvable.
    fn random(mut rng: TestRng) -> Self {
        let mut below = |bound: usize| rng.next_u32() as usize % bound;
        let size = Point::new(2 + below(3) as i64, 1 + below(4) as i64);
        let hex = [None, None, Some(below(2) as i64)][below(3)].filter(|_| size.x * size.y <= 12);
        let mut level = Self { size, hex, is_numberlink: below(4) == 0, ..Self::default() };
        level.holes = level.cells().into_iter().skip(2).filter(|_| below(12) == 0).collect();
        let (walls, warps, bridges) =
            (below(2) == 0, below(2) == 0 && hex.is_none(), below(2) == 0 && hex.is_none());
        for [a, b] in level.cells().into_iter().array_combinations() {
            if level.touch(a, b) {
                level.walls.extend((walls && below(7) == 0).then_some([a, b]));
            } else if [Point::new(size.x - 1, 0), Point::new(0, size.y - 1)].contains(&(b - a)) {
                level.warps.extend((warps && below(2) == 0).then_some([a, b]));
            }
        }
        let is_crossroads =
            |&cell: &Point| bridges && level.onward((cell, false)).len() == 4 && below(3) == 0;
        level.bridges = level.cells().into_iter().skip(2).filter(is_crossroads).collect();

        let (mut free, is_walked) = (level.places(), below(2) == 0);
        for _ in 0..=below(4) {
            let starts =
                free.iter().filter(|place| !level.bridges.contains(&place.0)).collect_vec();
            let Some(&&start) = starts.get(below(starts.len().max(1))) else { break };
            let mut path = vec![start];
            for _ in 0..if is_walked { 2 + below(12) } else { 1 } {
                let mut next =
                    if is_walked { level.onward(path[path.len() - 1]) } else { free.clone() };
                next.retain(|place| free.contains(place) && !path.contains(place));
                path.extend(next.get(below(next.len().max(1))));
            }
            while path.pop_if(|place| level.bridges.contains(&place.0)).is_some() {}
            if let [(a, _), .., (b, _)] = path[..] {
                level.pairs.push([a.min(b), a.max(b)]);
                free.retain(|place| !path.contains(place));
            }
        }
        level.pairs.sort();
        level
    }
}

pub fn levels() -> impl Strategy<Value = Level> {
    Just(())
        .prop_perturb(|(), rng| Level::random(rng))
        .prop_filter("a pair", |level| !level.pairs.is_empty())
}

fn paths(pipes: &Pipes) -> Vec<Vec<Point>> {
    pipes.paths().map(|(_, path)| path).collect()
}

proptest! {
    #![proptest_config(common::seeded(2000))]

    #[test]
    fn every_kind_agrees_with_brute_force(level in levels(), limit in 1..5_usize) {
        let (board, mut all, limits) = (level.board(), Vec::new(), Limits::default());
        level.extend(&mut Vec::new(), &mut all);
        for method in [Method::Auto, Method::Sat, Method::Frontier] {
            match board.solve(method, &limits) {
                Ok(pipes) => prop_assert!(all.contains(&paths(&pipes)), "{}", method),
                Err(error) => prop_assert!(all.is_empty() && matches!(error, SolveError::Unsolvable(_))),
            }
        }
        prop_assert_eq!(board.count(None, &limits).unwrap().to_u64(), Some(all.len() as u64));
        // With no memory for counting, the solutions must be listed.
        for limits in [limits.clone(), limits.with_memory_mib(0)] {
            let capped = board.count(NonZeroU64::new(limit as u64), &limits).unwrap();
            prop_assert_eq!(capped.to_u64(), Some(all.len().min(limit) as u64));
        }
        let (greedy, stuck) = board.lay_greedily(&Greedy::EasyFirst).unwrap();
        prop_assert_eq!([stuck.is_none(), greedy.judge().is_ok()], [all.contains(&paths(&greedy)); 2]);
    }

    /// The candidates solve the level with its walls down and its cells free to stay empty.
    #[test]
    fn the_judge_passes_solutions_and_nothing_else(level in levels()) {
        let (board, mut all, mut candidates) = (level.board(), Vec::new(), Vec::new());
        level.extend(&mut Vec::new(), &mut all);
        let lenient = Level { walls: Vec::new(), is_numberlink: true, ..level };
        lenient.extend(&mut Vec::new(), &mut candidates);
        for candidate in candidates.into_iter().take(50) {
            let verdict = Pipes::from_paths(&board, candidate.clone()).and_then(|pipes| pipes.judge());
            prop_assert_eq!(verdict.is_ok(), all.contains(&candidate));
        }
    }
}

#[test]
fn cancelling_stops_a_search_that_would_not_end() {
    let board =
        Board::builder(40, 40).pair('A', Point::new(0, 0), Point::new(39, 0)).build().unwrap();
    let flag = Arc::new(AtomicBool::new(false));
    let limits = Limits::default().with_cancel(Arc::clone(&flag)).with_memory_mib(4096);
    std::thread::scope(|scope| {
        let solving = scope.spawn(|| board.solve(Method::Frontier, &limits));
        std::thread::sleep(std::time::Duration::from_millis(20));
        flag.store(true, Ordering::Relaxed);
        assert_eq!(solving.join().unwrap(), Err(SolveError::GaveUp(GaveUp::Cancelled)));
    });
    for method in [Method::Auto, Method::Sat] {
        assert_eq!(board.solve(method, &limits), Err(SolveError::GaveUp(GaveUp::Cancelled)));
    }
}

#[test]
fn a_board_that_only_lacks_filling_says_so() {
    let hint = |rows: &str| rows.parse::<Board>().unwrap().solves_as_numberlink(&Limits::default());
    assert_eq!([hint("A.\n.A"), hint("A.B\n...\nB.A")], [true, false]);
}
