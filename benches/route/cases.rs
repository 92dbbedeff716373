//! The maps and their queries.

use itertools::Itertools;
use twisty_grids::route::{Map, Moves, Query, Scenario};
use twisty_grids::utils::{Direction, Grid, Point};

use crate::common::{Random, data};

pub const HEADLINE: [&str; 8] = [
    "den520d",
    "brc202d",
    "AR0011SR",
    "Aftershock",
    "maze512-8-0",
    "8room_000",
    "random512-10-0",
    "Paris_1_512",
];
pub const OTHERS: [&str; 4] = ["arena", "arena2", "battleground", "orz900d"];
/// A generated map is named `KIND-SIDE-NUMBER`. See [`generate`].
pub const PUZZLES: [&str; 4] = ["noise-512-200", "noise-512-350", "maze-511-0", "maze-511-50"];
pub const GENERATED: [&str; 10] = [
    "noise-256-0",
    "noise-1024-2",
    "noise-300-20",
    "noise-128-250",
    "noise-400-300",
    "maze-255-0",
    "maze-255-50",
    "rooms-615-32",
    "blocks-1024-300",
    "half-615-300",
];

pub struct Case {
    pub map: Map,
    pub queries: Vec<Query>,
}

impl Case {
    pub fn new(name: &str, count: usize) -> Self {
        if !PUZZLES.contains(&name) && !GENERATED.contains(&name) {
            return Self::load(name, count);
        }
        let (kind, side, number) = name.split('-').collect_tuple().unwrap();
        let (side, mut random) = (side.parse().unwrap(), Random(1));
        let map = generate(kind, side, number.parse().unwrap(), &mut random);
        // Of a few open cells, the one that reaches the most lies in the main component.
        let mut cell = || Point::new(random.below(side) as i64, random.below(side) as i64);
        let floods = std::iter::repeat_with(&mut cell)
            .filter_map(|seed| map.distances([seed], Moves::Four).ok())
            .take(3);
        let reach = |flood: &Grid<f64>| flood.points().filter(|&at| flood[at].is_finite()).count();
        let flood = floods.max_by_key(reach).unwrap();
        let ends = std::iter::repeat_with(cell).filter(|&at| flood[at].is_finite());
        let queries = ends.tuples().map(|(from, to)| Query::new(from, to)).take(count).collect();
        Self { map, queries }
    }

    /// Its queries are spread evenly from the scenario's shortest to its longest.
    fn load(name: &str, count: usize) -> Self {
        let map: Map = data(&format!("maps/{name}.map")).unwrap().parse().unwrap();
        let mut all = Scenario::read(&data(&format!("maps/{name}.map.scen")).unwrap(), &map, "")
            .unwrap()
            .queries;
        all.retain(|query| map.is_open(query.from) && map.is_open(query.to));
        all.retain(|query| !query.is_open_ended());
        all.sort_by(|a, b| a.expected.partial_cmp(&b.expected).unwrap());
        let queries = (0..count).map(|n| all[(2 * n + 1) * all.len() / (2 * count)]).collect();
        Self { map, queries }
    }
}

/// The meaning of `number` depends on `kind`. For `noise` it is the walls per 1,000 cells, and for
/// `half` the same in the right half only. For `maze` it is how many walls per 1,000 are removed,
/// for `rooms` the side of a room, and for `blocks` how many there are.
fn generate(kind: &str, side: usize, number: usize, random: &mut Random) -> Map {
    let mut open = Grid::filled(side, side, kind != "maze");
    match kind {
        "maze" => carve(&mut open, random),
        "blocks" => {
            for _ in 0..number {
                let [x, y, wide, tall] =
                    [side - 40, side - 40, 40, 40].map(|n| random.below(n) as i64);
                for (x, y) in (x..=x + wide).cartesian_product(y..=y + tall) {
                    open[Point::new(x, y)] = false;
                }
            }
        }
        _ => {}
    }
    let is_room_wall = |x: usize, y: usize| {
        x % number == number - 1 && y % number != x / number * 7 % (number - 1)
    };
    let is_open = |at: Point| {
        let (x, y) = (at.x as usize, at.y as usize);
        match kind {
            "noise" => random.below(1000) >= number,
            "half" => x < side / 2 || random.below(1000) >= number,
            "maze" => open[at] || random.below(1000) < number,
            "rooms" => !is_room_wall(x, y) && !is_room_wall(y, x),
            _ => open[at],
        }
    };
    Map::from_fn(side, side, is_open).unwrap()
}

/// Corridors one cell wide, by a depth-first walk.
fn carve(open: &mut Grid<bool>, random: &mut Random) {
    let mut trail = vec![Point::new(0, 0)];
    open[trail[0]] = true;
    while let Some(&here) = trail.last() {
        let is_new = |&way: &Direction| open.get(here + way + way).is_some_and(|&open| !open);
        let ways = Direction::STRAIGHT.into_iter().filter(is_new).collect_vec();
        if let Some(&way) = ways.get(random.below(ways.len())) {
            (open[here + way], open[here + way + way]) = (true, true);
            trail.push(here + way + way);
        } else {
            trail.pop();
        }
    }
}
