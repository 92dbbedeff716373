//! Which moves a cell has, and which of them a search needs to try.
//!
//! An open grid has a great many equally short routes. Of those, a search needs only the
//! canonical one, which takes its *leading* moves (diagonal ones, or vertical ones where there are
//! no diagonals) as early as it can. See Harabor and Grastien, "Improving Jump Point Search"
//! (2014).

use std::sync::LazyLock;

use super::bits::{Bits, SPAN};
use super::corners::Corners;
use crate::utils::Direction::{self, East, North, South, West};
use crate::utils::{Neighbors, Point};

/// The steps that a route may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moves {
    /// Up, down, left and right.
    Four,
    /// Diagonals too. A diagonal step costs √2 and needs both cells beside it open.
    #[default]
    Eight,
}

impl Moves {
    /// Whether a canonical route takes `direction` first and may branch off it at every step.
    #[inline]
    pub(crate) const fn leads(self, direction: Direction) -> bool {
        match self {
            Self::Four => matches!(direction, North | South),
            Self::Eight => direction.is_diagonal(),
        }
    }

    /// The two directions that branch off a leading one.
    #[inline]
    pub(crate) const fn branches(self, leading: Direction) -> [Direction; 2] {
        match self {
            Self::Four => [West, East],
            Self::Eight => [leading.horizontal(), leading.vertical()],
        }
    }

    /// Where the canonical route between two cells changes from leading steps to straight ones.
    #[inline]
    pub(crate) fn bend(self, from: Point, to: Point) -> Point {
        let offset = to - from;
        match self {
            Self::Four => Point::new(from.x, to.y),
            Self::Eight => from + offset.signum() * offset.x.abs().min(offset.y.abs()),
        }
    }

    /// How many leading steps the canonical way over `offset` takes.
    #[inline]
    pub(crate) fn leading_steps(self, offset: Point) -> i64 {
        match self {
            Self::Four => offset.y.abs(),
            Self::Eight => offset.y.abs().min(offset.x.abs()),
        }
    }

    pub(crate) fn successors(self) -> &'static Successors {
        static FOUR: LazyLock<Successors> = LazyLock::new(|| Successors::new(Moves::Four));
        static EIGHT: LazyLock<Successors> = LazyLock::new(|| Successors::new(Moves::Eight));
        match self {
            Self::Four => &FOUR,
            Self::Eight => &EIGHT,
        }
    }
}

impl Direction {
    /// The westward or eastward part of a direction that has one.
    pub(crate) const fn horizontal(self) -> Self {
        if self.offset().x < 0 { Self::West } else { Self::East }
    }

    /// The northward or southward part of a direction that has one.
    pub(crate) const fn vertical(self) -> Self {
        if self.offset().y < 0 { Self::North } else { Self::South }
    }
}

/// The direction by which a search entered a cell, as a number below 16.
pub type Arrival = usize;
/// The arrival at the start, from where every move is tried.
pub const AT_START: Arrival = 8;

/// For each arrival and neighbour byte, the moves that a canonical route can go on with.
pub struct Successors([[Neighbors; 256]; 16]);

impl Successors {
    fn new(moves: Moves) -> Self {
        let allowed = |&direction: &Direction| moves == Moves::Eight || !direction.is_diagonal();
        let mut table = [[Neighbors::NONE; 256]; 16];
        for byte in 0..=u8::MAX {
            let legal = Neighbors::from_bits(byte);
            let tried = || legal.into_iter().filter(allowed);
            table[AT_START][usize::from(byte)] = tried().collect();
            for arrival in Direction::ALL {
                table[arrival as usize][usize::from(byte)] =
                    tried().filter(|&next| is_canonical(moves, arrival, next, legal)).collect();
            }
        }
        Self(table)
    }

    #[inline]
    pub fn of(&self, arrival: Arrival, legal: Neighbors) -> Neighbors {
        self.0[arrival % 16][usize::from(legal.bits())]
    }
}

fn is_canonical(moves: Moves, arrival: Direction, next: Direction, legal: Neighbors) -> bool {
    if next == arrival {
        return true;
    }
    if moves.leads(arrival) {
        return moves.branches(arrival).contains(&next);
    }
    // After any other move, a route turns only at the end of a wall that kept it from turning
    // earlier.
    let (ahead, turn) = (arrival.offset(), next.offset());
    let side = if next.is_diagonal() { turn - ahead } else { turn };
    let behind = Direction::from_offset(side - ahead).filter(|behind| behind.is_diagonal());
    behind.is_some_and(|behind| !legal.contains(behind))
}

/// The neighbour byte of one open cell. This is [`Corners::Never`] on a row of three at a time.
#[inline]
pub fn neighbors(open: &Bits, cell: usize) -> Neighbors {
    const MIDDLE: u8 = 0b010;
    let row = |middle: usize| open.starting_at(middle - 1) as u8 & 0b111;
    let stride = open.layout.stride;
    let (above, level, below) = (row(cell - stride), row(cell), row(cell + stride));
    // A diagonal step passes two cells: the middle one of the row that it enters, and the one in
    // the current row and the column that it enters.
    let legal = |row: u8| {
        let middle_thrice = (row >> 1 & 1) * 0b111;
        Corners::Never.allow(row, [middle_thrice, level | MIDDLE])
    };
    let sides = level & 1 | level >> 1 & 2;
    Neighbors::from_bits(legal(above) | sides << 3 | legal(below) << 5)
}

/// Whether every step from `from` to `to` is legal. They share a column or a diagonal.
#[inline]
pub fn is_line_clear(open: &Bits, from: Point, to: Point) -> bool {
    let (way, cell) = ((to - from).signum(), |point| open.layout.cell(point));
    (0..(to.y - from.y).abs()).map(|steps| from + way * steps).all(|at| {
        let is_open = |x, y| open.get(cell(at + Point::new(x, y)));
        Corners::Never.allow(is_open(way.x, way.y), [is_open(way.x, 0), is_open(0, way.y)])
    })
}

/// Every cell's neighbour byte, worked out [`SPAN`] cells at a time.
pub fn all_neighbors(open: &Bits) -> Vec<Neighbors> {
    const LOW_BIT_OF_EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let mut bytes = vec![Neighbors::NONE; open.layout.len() + SPAN];
    for first in open.word_starts() {
        let here = open.starting_at(first);
        if here == 0 {
            continue;
        }
        let [nw, n, ne, w, e, sw, s, se] = open.around(first);
        let [nw, ne, sw, se] = [(nw, [n, w]), (ne, [n, e]), (sw, [s, w]), (se, [s, e])]
            .map(|(target, beside)| Corners::Never.allow(target, beside));
        let legal = [nw, n, ne, w, e, sw, s, se].map(|word| word & here);
        let cells = &mut bytes[first..first + SPAN];
        for lane in 0..8 {
            // Byte `k` of this word is the neighbour byte of cell `8k + lane`.
            let gather =
                |word, bit: usize| word | (legal[bit] >> lane & LOW_BIT_OF_EACH_BYTE) << bit;
            let packed = (0..8).fold(0_u64, gather).to_le_bytes();
            for k in 0..SPAN / 8 {
                cells[8 * k + lane] = Neighbors::from_bits(packed[k]);
            }
        }
    }
    bytes
}

/// For the [`SPAN`] cells from `first`, whether they are open and diagonally next to a wall's outer
/// corner. These cells are called corners. Shortest routes never need to turn around a wall
/// anywhere else.
#[inline]
pub fn corners(open: &Bits, first: usize) -> u64 {
    let [nw, n, ne, w, e, sw, s, se] = open.around(first);
    open.starting_at(first) & (n & (w & !nw | e & !ne) | s & (w & !sw | e & !se))
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::route::Map;
    use crate::utils::Grid;
    use crate::utils::random::Random;

    #[test]
    fn east_and_south_without_their_diagonal_spell_80() {
        let map: Map = "..\n.#".parse().unwrap();
        let byte = |x, y| all_neighbors(&map.open)[map.layout().cell(Point::new(x, y))].bits();
        assert_eq!((byte(0, 0), byte(1, 1)), (80, 0));
    }

    #[test]
    fn both_ways_to_a_byte_follow_the_rule() {
        let mut random = Random::new(1);
        let map = Map::from_fn(131, 9, |_| random.below(4) > 0).unwrap();
        let bytes = all_neighbors(&map.open);
        for point in Grid::filled(131, 9, ()).points().filter(|&point| map.is_open(point)) {
            let legal = |step: &Direction| {
                let Point { x, y } = step.offset();
                [(x, y), (x, 0), (0, y)].iter().all(|&(x, y)| map.is_open(point + Point::new(x, y)))
            };
            let expected: Neighbors = Direction::ALL.into_iter().filter(legal).collect();
            let cell = map.layout().cell(point);
            assert_eq!((bytes[cell], neighbors(&map.open, cell)), (expected, expected));
        }
    }
}
