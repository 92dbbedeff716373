//! The Flow Free methods beside each other, and how many boards each greedy strategy solves.
//!
//! `[TWISTY_DATA=DIR] cargo bench --bench flow -- [methods] [game] [hints] [wandering] [slips] [strategies] [generate]`

mod common;

use std::num::NonZeroU64;
use std::time::Duration;

use common::{Random, data, timed, wanted};
use itertools::Itertools;
use twisty_grids::flow::{
    self, Board, Cell, Generator, Hint, Limits, Method, Position, Shape, SolveError, Strategy,
};
use twisty_grids::utils::{Direction, Point};

const PACKS: [&str; 5] = ["mzucker", "janko", "large", "edge", "winding"];
const TIMEOUT: Duration = Duration::from_secs(2);

fn main() {
    let shared =
        PACKS.into_iter().filter_map(|name| Some((name, data(&format!("flow/{name}.txt"))?)));
    let texts = std::iter::once(("day 14", include_str!("../input/2016/day14.txt").to_owned()))
        .chain(shared);
    let read = |text: &str| {
        flow::read_pack(text, flow::Rules::default())
            .unwrap()
            .into_iter()
            .map(|entry| entry.board.unwrap())
            .collect_vec()
    };
    let packs = texts.map(|(name, text)| (name, read(&text))).collect_vec();
    if wanted("methods") {
        methods(&packs);
    }
    if wanted("game") {
        game(&levels());
    }
    if wanted("hints") {
        hints(&levels());
    }
    if wanted("wandering") {
        wandering(&packs);
    }
    if wanted("slips") {
        let hard = ["mistyped", "tight"]
            .map(|name| (name, data(&format!("flow/hard/{name}.txt")).map(|text| read(&text))));
        println!(
            "\n| boards | number | decided in 0.5 s | in 2 s | slowest, ms |\n|---|---|---|---|---|"
        );
        let made = [("slips", Some(slips(&levels()))), ("loose", Some(loose()))];
        for (name, boards) in hard.into_iter().chain(made) {
            decide(name, &boards.unwrap_or_default());
        }
    }
    if wanted("strategies") {
        strategies(&packs);
    }
    if wanted("generate") {
        generate();
    }
}

fn methods(packs: &[(&str, Vec<Board>)]) {
    println!("\nms for the pack, with {TIMEOUT:?} allowed a board\n");
    println!(
        "| pack | boards | default | its slowest board | {} |",
        Method::NAMED.iter().join(" | ")
    );
    println!("|---|---|---|---|{}", "---|".repeat(Method::NAMED.len()));
    for (name, boards) in packs {
        print!("| {name} | {} |", boards.len());
        for &method in [Method::Auto].iter().chain(Method::NAMED) {
            let solve = |board: &Board| {
                timed(|| board.solve(method, &Limits::default().with_timeout(TIMEOUT)))
            };
            let runs = boards.iter().map(solve).collect_vec();
            let milliseconds = || runs.iter().map(|(seconds, _)| seconds * 1e3);
            print!(" {:.1}", milliseconds().sum::<f64>());
            match runs
                .iter()
                .filter(|(_, outcome)| matches!(outcome, Err(SolveError::GaveUp(_))))
                .count()
            {
                0 => print!(" |"),
                unfinished => print!(" ({unfinished} unfinished) |"),
            }
            if method == Method::Auto {
                print!(" {:.2} |", milliseconds().fold(0.0, f64::max));
            }
        }
        println!();
    }
}

fn strategies(packs: &[(&str, Vec<Board>)]) {
    println!(
        "\n| pack | boards | easy first | outside in | reading order |\n|---|---|---|---|---|"
    );
    for (name, boards) in packs {
        let solved = |strategy| {
            boards.iter().filter(|board| board.lay_greedily(&strategy).unwrap().1.is_none()).count()
        };
        let counts =
            [Strategy::EasyFirst, Strategy::OutsideIn, Strategy::Order(Vec::new())].map(solved);
        println!("| {name} | {} | {} |", boards.len(), counts.iter().join(" | "));
    }
}

fn generate() {
    println!("\n| size | slowest of 20 seeds, ms |\n|---|---|");
    for side in [7, 10, 12, 14] {
        let seconds =
            (0..20).map(|seed| timed(|| Generator::new(side, side).generate(seed).unwrap()).0);
        println!("| {side}×{side} | {:.0} |", seconds.fold(0.0, f64::max) * 1e3);
    }
}

/// The game's levels, from the folder that `TWISTY_PACKS` names.
fn levels() -> Vec<Board> {
    let Some(folder) = std::env::var_os("TWISTY_PACKS") else {
        eprintln!("TWISTY_PACKS is not set, so the game's levels are left out.");
        return Vec::new();
    };
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).sorted();
    let texts = paths
        .filter(|path| path.extension().is_some_and(|it| it == "txt"))
        .map(|path| std::fs::read_to_string(path).unwrap());
    texts
        .flat_map(|text| flow::read_pack(&text, flow::Rules::default()).unwrap())
        .map(|entry| entry.board.unwrap())
        .collect()
}

fn kind(board: &Board) -> &'static str {
    match () {
        () if board.shape() != Shape::Square => "hexes",
        () if board.warps().next().is_some() => "warps",
        () if board.to_string().contains('+') => "bridges",
        () if board.walls().next().is_some() => "walls",
        () => "plain",
    }
}

fn game(levels: &[Board]) {
    println!(
        "\n| kind | levels | slowest solve, ms | slowest `count --limit 2`, ms | not unique |\n|---|---|---|---|---|"
    );
    for (kind, boards) in
        levels.iter().into_group_map_by(|board| kind(board)).into_iter().sorted_by_key(|it| it.0)
    {
        let limits = Limits::default();
        let solving =
            boards.iter().map(|board| timed(|| board.solve(Method::Auto, &limits).unwrap()).0);
        let counts = boards
            .iter()
            .map(|board| timed(|| board.count(NonZeroU64::new(2), &limits).unwrap()))
            .collect_vec();
        let [solve, count] =
            [solving.fold(0.0, f64::max), counts.iter().map(|it| it.0).fold(0.0, f64::max)]
                .map(|it| it * 1e3);
        let several = counts.iter().filter(|it| it.1.reached_limit()).count();
        println!("| {kind} | {} | {solve:.1} | {count:.0} | {several} |", boards.len());
    }
}

/// A hint's time over that of `count --limit 2`, on the plain 14×14 levels.
fn hints(levels: &[Board]) {
    let limits = Limits::default();
    let boards =
        levels.iter().filter(|it| (it.width(), it.height(), kind(it)) == (14, 14, "plain"));
    let times = boards.map(|board| {
        let mut started = Position::new(board.clone());
        let paths =
            board.solve(Method::Auto, &limits).unwrap().paths().map(|it| it.1).collect_vec();
        for step in paths.iter().step_by(3).flat_map(|path| path[..path.len() / 2].windows(2)) {
            started.draw(step[0], Direction::from_offset(step[1] - step[0]).unwrap()).unwrap();
        }
        let mut wrong = started.clone();
        let mut turns = paths.iter().cartesian_product(Direction::STRAIGHT);
        let (path, side) = turns
            .find(|&(path, side)| {
                path[0] + side != path[1] && board.cell(path[0] + side) == Cell::Empty
            })
            .unwrap();
        wrong.draw(path[0], side).unwrap();
        let count = timed(|| board.count(NonZeroU64::new(2), &limits).unwrap()).0;
        let positions = [Position::new(board.clone()), started, wrong];
        (count, positions.map(|position| timed(|| position.hint(None, &limits).unwrap()).0))
    });
    let times = times.collect_vec();
    println!(
        "\n| {} levels | hint / count, in total | on the worst level |\n|---|---|---|",
        times.len()
    );
    for (at, name) in ["not started", "partly played", "with a mistake"].into_iter().enumerate() {
        let total =
            times.iter().map(|it| it.1[at]).sum::<f64>() / times.iter().map(|it| it.0).sum::<f64>();
        let worst = times.iter().map(|it| it.1[at] / it.0).fold(0.0, f64::max);
        println!("| {name} | {total:.2} | {worst:.2} |");
    }
}

/// Hints on ten wandering positions for each 14×14 board. Many of these boards have several
/// solutions, so a pipe may wander and still be right.
fn wandering(packs: &[(&str, Vec<Board>)]) {
    let (limits, mut random, mut times) = (Limits::default(), Random(1), Vec::new());
    let boards = packs.iter().flat_map(|pack| &pack.1);
    for board in boards.filter(|it| (it.width(), it.height(), kind(it)) == (14, 14, "plain")) {
        let Ok(solution) = board.solve(Method::Auto, &limits) else { continue };
        let paths = solution.paths().map(|it| it.1).collect_vec();
        for _ in 0..10 {
            let position = wandered(board, &paths, &mut random);
            let (seconds, hint) = timed(|| position.hint(None, &limits).unwrap());
            let verdict = if matches!(hint, Hint::Mistake { .. }) { "a mistake" } else { "right" };
            times.push((verdict, seconds * 1e3));
        }
    }
    println!("\n| the wandering pipe is | positions | median, ms | worst, ms |\n|---|---|---|---|");
    for (verdict, mut times) in
        times.into_iter().into_group_map().into_iter().sorted_by_key(|it| it.0)
    {
        times.sort_by(f64::total_cmp);
        let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
        println!("| {verdict} | {} | {median:.1} | {worst:.0} |", times.len());
    }
}

/// A position in which one pipe leaves the solution and wanders at random. In half of them, some
/// other pipes are begun correctly.
fn wandered(board: &Board, paths: &[Vec<Point>], random: &mut Random) -> Position {
    let (stray, is_begun) = (random.below(paths.len()), random.below(2) == 0);
    let mut pipes = paths.to_vec();
    for (at, pipe) in pipes.iter_mut().enumerate() {
        if random.below(2) == 0 {
            pipe.reverse();
        }
        let is_drawn = is_begun && (at == stray || random.below(3) == 0);
        pipe.truncate(1 + if is_drawn { random.below(pipe.len() - 1) } else { 0 });
    }
    for _ in 0..3 + random.below(12) {
        let beside = Direction::STRAIGHT.map(|side| pipes[stray][pipes[stray].len() - 1] + side);
        let is_free =
            |at: &Point| board.cell(*at) == Cell::Empty && !pipes.iter().flatten().contains(at);
        let free = beside.into_iter().filter(is_free).collect_vec();
        pipes[stray].extend(free.get(random.below(free.len())));
    }
    let mut position = Position::new(board.clone());
    for step in pipes.iter().flat_map(|pipe| pipe.windows(2)) {
        position.draw(step[0], Direction::from_offset(step[1] - step[0]).unwrap()).unwrap();
    }
    position
}

/// Levels of 14×14 and 15×15, each with two colours swapped or one dot moved to a cell beside it.
fn slips(levels: &[Board]) -> Vec<Board> {
    let is_large = |it: &&Board| {
        it.width() == it.height()
            && (14..=15).contains(&it.width())
            && kind(it) == "plain"
            && !it.to_string().contains('#')
    };
    let mut random = Random(1);
    let slip = |(turn, level): (usize, &Board)| {
        let mut dots = level.pairs().iter().flat_map(flow::Pair::dots).collect_vec();
        let one = random.below(dots.len());
        if turn % 2 == 0 {
            let other = (one + 2 + random.below(dots.len() - 3)) % dots.len();
            dots.swap(one, other);
        } else {
            let beside = Direction::ALL.map(|step| dots[one] + step);
            let free = beside.into_iter().filter(|&at| level.cell(at) == Cell::Empty).collect_vec();
            dots[one] = free[random.below(free.len())];
        }
        let empty = Board::builder(level.width(), level.height());
        dots.chunks(2)
            .zip('A'..)
            .fold(empty, |board, (dots, mark)| board.pair(mark, dots[0], dots[1]))
            .build()
            .unwrap()
    };
    levels.iter().filter(is_large).cycle().step_by(7).take(300).enumerate().map(slip).collect()
}

/// Open boards of up to 100×100, with a few pairs at random. Each pair's dots differ in parity, or
/// most could not be filled.
fn loose() -> Vec<Board> {
    let mut random = Random(5);
    let board = |(side, pairs): (usize, usize)| {
        let mut within = || 2 + random.below(side - 4) as i64;
        let mut cells = std::iter::repeat_with(|| Point::new(within(), within())).unique();
        let mut dot = |parity| cells.find(|at| (at.x + at.y) % 2 == parity).unwrap();
        let marks = ('A'..).take(pairs);
        let board =
            marks.fold(Board::builder(side, side), |it, mark| it.pair(mark, dot(0), dot(1)));
        board.build().unwrap()
    };
    let sizes = [(18, 6), (20, 7), (30, 8), (40, 8), (50, 10), (100, 10)];
    sizes.into_iter().flat_map(|size| [size; 6]).map(board).collect()
}

fn decide(name: &str, boards: &[Board]) {
    let solve = |board: &Board| {
        timed(|| board.solve(Method::Auto, &Limits::default().with_timeout(TIMEOUT)))
    };
    let decided = boards.iter().map(solve).filter(|it| !matches!(it.1, Err(SolveError::GaveUp(_))));
    let seconds = decided.map(|it| it.0).collect_vec();
    let (quick, slowest) = (
        seconds.iter().filter(|&&it| it <= 0.5).count(),
        seconds.iter().copied().fold(0.0, f64::max),
    );
    println!("| {name} | {} | {quick} | {} | {:.0} |", boards.len(), seconds.len(), slowest * 1e3);
}
