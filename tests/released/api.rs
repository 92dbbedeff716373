//! A program written against the whole public API of the first release. Add to it, and never change
//! what is here: it must compile and pass with every later release.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroU64;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use twisty_grids::flow::{
    self, Attempt, Board, Cell, Count, GaveUp, GenerateError, Generator, Limits, Method, PackEntry,
    Pair, Pipes, Proof, SolveError, Strategy, Stuck, VerifyError, Violation, Wave,
};
use twisty_grids::maze::{Maze, MazeError, Office};
use twisty_grids::route::{
    self, Length, Map, Moves, Problem, Query, Route, RouteError, Router, Technique, TooComplex,
};
use twisty_grids::utils::{self, Bfs, Direction, Grid, Neighbors, ParseError, Point};

type Outcome = Result<(), Box<dyn Error>>;

const ORIGIN: Point = Point::new(0, 0);

/// This holds by compiling.
const _: () = {
    const fn shared<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    const fn value<T: Clone + Debug + Eq + Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    const fn key<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
    const fn copied<T: Copy + Debug + Send + Sync>() {}
    const fn cloned<T: Clone + Debug + Send + Sync>() {}
    const fn error<T: Clone + Eq + Error + Display + Send + Sync + 'static>() {}
    macro_rules! each {
        ($bound:ident: $($name:ty),*) => { $($bound::<$name>();)* };
    }
    each!(shared: Router, Map, Limits);
    each!(value: Grid<u8>, Office, Board, Pair, Cell, Pipes, Count, Strategy, Route, Moves, Maze);
    each!(key: Point, Direction, Neighbors, Method, Length, Technique);
    each!(copied: Maze, MazeError, Cell, Generator, GaveUp, SolveError, Proof, RouteError, Query);
    each!(cloned: Attempt, Limits, Wave, PackEntry, Map, Problem);
    each!(error: ParseError, MazeError, GaveUp, GenerateError, SolveError, Proof, Stuck);
    each!(error: VerifyError, Violation, RouteError, TooComplex);
};

#[test]
fn points_and_neighbours() -> Outcome {
    let Point { x, y }: Point = "3,4".parse()?;
    let point = Point { x, y };
    assert_eq!(point.manhattan(Point::default()), 7_u64);
    assert_eq!((point + point - point * 3 + Direction::East).to_string(), "-2,-4");

    let bit = |direction| match direction {
        Direction::NorthWest => 0,
        Direction::North => 1,
        Direction::NorthEast => 2,
        Direction::West => 3,
        Direction::East => 4,
        Direction::SouthWest => 5,
        Direction::South => 6,
        Direction::SouthEast => 7,
    };
    assert_eq!(Direction::ALL.map(bit), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(Direction::STRAIGHT.map(bit), [1, 3, 4, 6]);
    assert_eq!(
        Direction::from_offset(Direction::North.offset()),
        Some(Direction::South.opposite())
    );

    let some = Neighbors::NONE.with(Direction::North).with(Direction::West);
    assert_eq!((some.bits(), some.len(), some.is_empty()), (0b1010, 2, false));
    assert!(!some.without(Direction::West).contains(Direction::West));
    assert_eq!(Neighbors::straight(|it| some.contains(it)), Neighbors::from_bits(0b1010));
    assert_eq!(some.into_iter().collect::<Neighbors>(), some);
    Ok(())
}

#[test]
fn grids_searches_and_text() -> Outcome {
    let mut grid = Grid::from_fn(2, 2, |at| at.x + at.y);
    grid[ORIGIN] = 5;
    *grid.get_mut(Point::new(1, 1)).ok_or("off the grid")? += grid[ORIGIN];
    assert_eq!(grid.rows().collect::<Vec<_>>(), [[5, 1], [1, 7]]);
    assert_eq!((grid.width(), grid.height(), grid.points().count()), (2, 2, 4));
    assert_eq!(Grid::filled(1, 1, 'x').get(Point::new(1, 0)), None);

    let moves = |at: Point| Neighbors::straight(|way| grid.get(at + way).is_some());
    let mut search = Bfs::new(ORIGIN, moves);
    assert_eq!(search.by_ref().last(), Some((Point::new(1, 1), 2_u32)));
    assert_eq!(search.path_to(Point::new(1, 0)), Some(vec![ORIGIN, Point::new(1, 0)]));

    let error = ParseError::new(2, "abc", 1, "why");
    assert_eq!((error.line(), error.column(), error.cause()), (2, 2, "why"));
    assert_eq!(utils::decode(b"\xFF\xFEa\0".to_vec())?, "a");
    assert!(!utils::printable("\x1b").contains('\x1b'));
    assert_eq!(utils::MAX_FILE_BYTES, 256 << 20);
    Ok(())
}

#[test]
fn the_maze() -> Outcome {
    let Office { maze, start, target, steps, .. } = "10\ntarget 7,4\nsteps 1".parse()?;
    assert_eq!((maze, maze.favourite()), (Maze::new(10), 10_u64));
    assert_eq!(maze.distance(start, target)?, 11_u32);
    assert_eq!(maze.reachable(start, steps)?, 3_usize);
    let mut wave: Bfs<_> = maze.wave(start)?;
    assert_eq!(wave.next(), Some((start, 0)));

    let wall = Point::new(1, 0);
    assert!(!maze.is_open(wall));
    assert_eq!(maze.distance(wall, start), Err(MazeError::StartIsWall(wall)));
    assert_eq!(maze.distance(start, wall), Err(MazeError::TargetIsWall(wall)));
    assert_ne!(MazeError::Unreachable(wall), MazeError::SearchLimit(Maze::SEARCH_LIMIT));
    Ok(())
}

#[test]
fn solving_boards() -> Outcome {
    let board: Board = "R...\nG.G.\nR...".parse()?;
    assert_eq!((board.width(), board.height()), (4, 3));
    assert_eq!(board.to_string().parse::<Board>()?, board);
    let Cell::Dot(pair) = board.cell(ORIGIN) else { panic!("no dot") };
    let pair: &Pair = &board.pairs()[pair];
    assert_eq!((pair.mark(), pair.dots()), ('R', [ORIGIN, Point::new(0, 2)]));
    assert_eq!(
        [Point::new(1, 0), Point::new(9, 9)].map(|at| board.cell(at)),
        [Cell::Empty, Cell::Hole]
    );
    assert_eq!((Board::MAX_SIDE, Board::MAX_PAIRS, Generator::MAX_SIDE), (100, 250, 16));

    let limits = Limits::default()
        .with_timeout(Duration::from_secs(600))
        .with_cancel(Arc::new(AtomicBool::new(false)))
        .with_memory_mib(64);
    assert_eq!(Method::NAMED, [Method::Sat, Method::Frontier]);
    assert_eq!((Method::default(), Method::Sat.to_string().as_str()), (Method::Auto, "Sat"));
    let pipes: Pipes = board.solve(Method::Auto, &limits)?;
    assert_eq!((pipes.board(), pipes.to_string().as_str()), (&board, "R──┐\nG─G│\nR──┘"));
    assert_eq!(pipes.paths().map(|(_, path): (char, Vec<Point>)| path.len()).sum::<usize>(), 12);
    let count: Count = board.count(NonZeroU64::new(2), &limits)?;
    assert_eq!(
        (count.to_u64(), count.reached_limit(), count.to_string()),
        (Some(1), false, "1".into())
    );

    let attempts: Vec<Attempt> = flow::read_attempts("RRRR\nGGGR\nRRRR\n\nRRRR\nG.GR\nRRRR")?;
    board.verify(&attempts[0], &limits)?;
    let Err(VerifyError::Invalid(violation)) = board.verify(&attempts[1], &limits) else {
        panic!("a gap passed")
    };
    assert_eq!(Violation::cell(&violation).y, 1);

    let crossed = "AB\nBA".parse::<Board>()?.solve(Method::Auto, &limits);
    assert!(matches!(
        crossed,
        Err(SolveError::Unsolvable(
            Proof::WalledIn('A' | 'B', Point { .. })
                | Proof::DeadEnd(Point { .. })
                | Proof::Parity
                | Proof::Crossing('A' | 'B', _)
                | Proof::Exhausted
        ))
    ));
    assert_eq!(SolveError::from(GaveUp::Timeout), SolveError::GaveUp(GaveUp::Timeout));
    assert_eq!(VerifyError::from(GaveUp::TooLarge(1)), VerifyError::GaveUp(GaveUp::TooLarge(1)));
    Ok(())
}

#[test]
fn packs_waves_and_new_boards() -> Outcome {
    let PackEntry { board, lines, .. } = flow::read_pack("A.A\n\nB.B\n...")?.remove(1);
    let board = board?;
    assert_eq!(lines, 3..=4);
    let Wave { distances, route, .. } = board.waves().next().ok_or("no wave")?;
    assert!(distances.contains(&(Point::new(1, 0), 1_u32)));
    assert_eq!(route.map(|cells| cells.len()), Some(3));
    for strategy in [Strategy::EasyFirst, Strategy::OutsideIn, Strategy::Order(vec!['B'])] {
        let (_, stuck): (Pipes, _) = board.lay_greedily(&strategy);
        assert_ne!(stuck, Some(Stuck::NoRoute('B')));
        assert!(matches!(stuck, Some(Stuck::EmptyCells(cells)) if cells.len() == 3));
    }
    assert_eq!("easy-first".parse::<Strategy>().ok(), Some(Strategy::EasyFirst));

    assert_eq!(Generator::new(5, 5).colors(4).generate(1)?.pairs().len(), 4);
    assert_eq!(Generator::new(0, 0).generate(1), Err(GenerateError::Size));
    assert_ne!(GenerateError::Colors(1), GenerateError::NotFound);
    Ok(())
}

#[test]
fn routes() -> Outcome {
    let Problem { map, queries, .. } = "...#\n.#..\n....\n\n0,0 -> 3,2".parse()?;
    let Query { from, to, expected, .. } = queries[0];
    assert_eq!((Query::new(from, to).to_string().as_str(), expected), ("0,0 -> 3,2", None));
    let wall = Point::new(1, 1);
    assert_eq!(
        (map.width(), map.height(), map.contains(wall), map.is_open(wall)),
        (4, 3, true, false)
    );
    assert_eq!(
        route::read_scenario("version 1\n0 m 4 3 0 0 3 2 4.5", &map)?[0].expected,
        Some(4.5)
    );
    assert!(Map::from_fn(Map::MAX_CELLS, 2, |_| true).is_none());

    let known =
        [Technique::Naive, Technique::Bitmask, Technique::Jps, Technique::JpsPlus, Technique::Hubs];
    for (technique, moves) in known.into_iter().zip([Moves::Four, Moves::Eight].into_iter().cycle())
    {
        let router = Router::with_technique(&map, moves, technique)?;
        assert!(Technique::ALL.contains(&router.technique()), "{technique}");
        let length = match moves {
            Moves::Four => Length { straight: 5, diagonal: 0 },
            Moves::Eight => Length { straight: 3, diagonal: 1 },
        };
        assert_eq!(router.length(from, to)? + Length::default(), length);
    }
    let router = Router::for_queries(&map, Moves::Eight, &queries);
    let route: Route = router.trace(from, to, |cell: Point| assert!(map.is_open(cell)))?;
    assert_eq!((route.turning_points()[0], route.cells().count()), (from, 5));
    assert_eq!(format!("{:.3} {:.3}", route.length(), route.length().value()), "4.414 4.414");

    let router = Router::new(&".#.".parse::<Map>()?, Moves::Four);
    let fault = |x| router.route(ORIGIN, Point::new(x, 0)).err();
    assert_eq!(fault(1), Some(RouteError::Wall(Point::new(1, 0))));
    assert_eq!(fault(2), Some(RouteError::NoRoute));
    assert_eq!(fault(3), Some(RouteError::OffMap(Point::new(3, 0))));
    Ok(())
}

#[test]
fn the_registered_days() -> Outcome {
    use twisty_grids::*;
    macro_rules! answers {
        ($input:literal => $answer:literal: $($variant:ident)*) => {$(
            let runner = Factory::$variant(aoc_runner::ArcStr::from($input))?;
            assert_eq!(runner.try_run()?.to_string().trim(), $answer);
        )*};
    }
    assert_eq!(YEAR, 2016);
    answers!("10\ntarget 7,4" => "11": day13_part1 day13_part1_window);
    answers!("10\nsteps 1" => "3": day13_part2 day13_part2_window);
    answers!("A.A" => "2": day14_part1);
    answers!("A.A" => "A─A": day14_part2 day14_part2_sat day14_part2_frontier);
    answers!("S.\n.E" => "2": day15_part1 day15_part1_naive day15_part1_bitmask);
    answers!("S.\n.E" => "2": day15_part1_jps day15_part1_jpsplus day15_part1_hubs);
    answers!("S.\n.E" => "1.414": day15_part2 day15_part2_naive day15_part2_bitmask);
    answers!("S.\n.E" => "1.414": day15_part2_jps day15_part2_jpsplus day15_part2_hubs);
    Ok(())
}
